package dev.tagyard.app.api;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.app.http.Caller;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;

/** Reads the writes to an entity, the same way for a single call and for a batch. */
final class Operations {
  private enum Op {
    APPLY,
    REPLACE,
    REMOVE,
    STATE,
    DELETE
  }

  private Operations() {}

  static Apply apply(Fields fields, Caller caller) {
    Apply apply = TaggingJson.apply(fields);
    return apply.tagger() == null ? apply.by(caller.name()) : apply;
  }

  /** One member of a batch's {@code operations}. */
  static BatchStep step(Fields step, Caller caller) {
    Fields rest = step.without("op", "entities");
    Operation operation =
        switch (step.required("op", Shape.word(Op.class))) {
          case APPLY -> apply(rest, caller);
          case REPLACE -> new Replace(apply(rest, caller));
          case REMOVE ->
              new Remove(
                  TagSpelling.allOf(rest.only("tags", "tagger").required("tags", Shape.TEXTS)),
                  rest.field("tagger", TaggingJson.TAGGER).value());
          case STATE -> new PutState(rest.only("state").required("state", Shape.JSON));
          case DELETE -> {
            rest.only();
            yield new Forget();
          }
        };
    return new BatchStep(operation, step.required("entities", EntityJson.REFS));
  }

  /** A body that is a state, or a patch of one. */
  static JsonText state(byte[] body) {
    return Shape.JSON.read("state", Json.object("the body", body));
  }
}
