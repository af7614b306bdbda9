package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.tagging.Tagger;
import java.io.IOException;
import java.util.List;

/** A bulk change, and the reply to a dry run. */
public final class BulkJson {
  private static final String FILTER = "filter";
  private static final String DRY_RUN = "dryRun";

  private BulkJson() {}

  /** Reads a change that names its tagger. */
  public static Bulk read(Fields body) {
    return read(body, Tagger.ANONYMOUS.id());
  }

  /** Takes the tagger of an apply that names none. */
  public static Bulk read(Fields body, String defaultTagger) {
    Fields filter =
        body.optional(FILTER, Shape.OBJECT)
            .orElseThrow(
                () ->
                    Code.INVALID_REQUEST.refusal(
                        "filter is missing; give a search's filter, or {} for every entity"));
    for (String name : List.of("entity", "any")) {
      if (filter
          .optional(name, (path, value) -> value.isArray() && value.isEmpty())
          .orElse(false)) {
        throw Code.INVALID_REQUEST.refusal(
            "filter.%s is empty, which would select every entity; fill it, or leave it out", name);
      }
    }
    return new Bulk(
        QuestionParameters.readSearchBody(
                filter.only(
                    "q",
                    "all",
                    "any",
                    "none",
                    "exact",
                    "type",
                    "tagger",
                    "entity",
                    "everyTagger",
                    "among"))
            .search(),
        OperationJson.readOperation(body.without(FILTER, DRY_RUN), defaultTagger));
  }

  public static boolean isDryRun(Fields body) {
    return body.optional(DRY_RUN, Shape.BOOLEAN).orElse(false);
  }

  public static String write(Bulk bulk, boolean dryRun) {
    ObjectNode filter = Json.stored(FILTER, QuestionParameters.write(bulk.filter()).toJson());
    filter.remove(List.of("order", "count", "limit", "cursor"));
    filter
        .properties()
        .removeIf(
            field ->
                field.getValue().isArray()
                    && field.getValue().isEmpty()
                    && !field.getKey().equals("among"));
    return Json.write(
        out -> {
          out.writeStartObject();
          Json.raw(out, FILTER, filter.toString());
          OperationJson.writeOperationFields(out, bulk.operation());
          out.writeBooleanField(DRY_RUN, dryRun);
          out.writeEndObject();
        });
  }

  public static void writeMatched(JsonGenerator out, long matched) throws IOException {
    out.writeStartObject();
    out.writeNumberField("matched", matched);
    out.writeEndObject();
  }

  public static long readMatched(Fields reply) {
    return reply.required("matched", Shape.LONG);
  }
}
