package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagger;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes to an entity, alone or in a batch. A reader takes the tagger of an apply that names none.
 */
public final class OperationJson {

  private static final Shape<OffsetDateTime> OFFSET_TIME =
      (path, value) -> Times.parseWithOffset(path, Shape.TEXT.read(path, value));

  private enum Op {
    APPLY,
    REPLACE,
    REMOVE,
    STATE,
    DELETE
  }

  private OperationJson() {}

  public static Apply readApply(Fields fields, String defaultTagger) {
    fields.only(
        "tags", "tagger", "startsAt", "activateAfter", "endsAt", "activeFor", "onEnd", "metadata");
    Field<OffsetDateTime> start = fields.field("startsAt", OFFSET_TIME);
    Apply apply =
        Apply.tags(fields.required("tags", Shape.TEXTS))
            .by(fields.optional("tagger", Shape.ID).orElse(defaultTagger))
            .schedule(
                new ScheduleRequest(
                    start.map(OffsetDateTime::toInstant),
                    fields.field("activateAfter", Shape.SPAN),
                    fields.field("endsAt", Shape.TIME),
                    fields.field("activeFor", Shape.SPAN),
                    fields.field("onEnd", Shape.word(OnEnd.class)),
                    start.map(OffsetDateTime::getOffset).or(ZoneOffset.UTC, ZoneOffset.UTC)));
    Field<JsonText> metadata = fields.field("metadata", Shape.JSON);
    return metadata.given() ? apply.metadata(metadata.value()) : apply;
  }

  public static void writeApply(JsonGenerator out, Apply apply) throws IOException {
    out.writeStartObject();
    writeApplyFields(out, apply);
    out.writeEndObject();
  }

  /** Reads a body that is a state, or a patch of one. */
  public static JsonText readState(byte[] body) {
    return Shape.JSON.read("state", Json.object("the body", body));
  }

  public static String writeState(JsonText state) {
    return Json.OBJECTS.canonical("state", state).text();
  }

  public static List<BatchStep> readBatch(Fields batch, String defaultTagger) {
    return batch
        .only("operations")
        .required("operations", Shape.OBJECT.map(step -> readStep(step, defaultTagger)).list());
  }

  public static void writeBatch(JsonGenerator out, List<BatchStep> steps) throws IOException {
    out.writeStartObject();
    out.writeArrayFieldStart("operations");
    for (BatchStep step : steps) {
      out.writeStartObject();
      Json.texts(out, "entities", step.entities());
      writeOperationFields(out, step.operation());
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  /** A text that differs for steps that differ. Unlike a batch over HTTP, it can hold a patch. */
  public static String describe(List<BatchStep> steps) {
    return Json.write(
        out -> {
          out.writeStartArray();
          for (BatchStep step : steps) {
            out.writeStartObject();
            Json.texts(out, "entities", step.entities());
            if (step.operation() instanceof PatchState patch) {
              Json.raw(out, "patch", writeState(patch.patch()));
            } else {
              writeOperationFields(out, step.operation());
            }
            out.writeEndObject();
          }
          out.writeEndArray();
        });
  }

  public static void writeResult(JsonGenerator out, BatchResult result) throws IOException {
    out.writeStartObject();
    out.writeFieldName("entity");
    TaggingJson.writeEntity(out, result.entity());
    Refusal refusal = result.refusal();
    if (refusal == null) {
      out.writeNumberField("status", result.operation() instanceof Forget ? 204 : 200);
      out.writeNullField("problem");
    } else {
      ProblemDetails problem = ProblemDetails.of(refusal);
      out.writeNumberField("status", problem.status());
      out.writeFieldName("problem");
      ProblemDetails.write(out, problem);
    }
    out.writeEndObject();
  }

  /** Reads the reply to a batch of these steps. */
  public static List<BatchResult> readResults(Fields reply, List<BatchStep> steps) {
    Iterator<Operation> operations =
        steps.stream()
            .flatMap(step -> step.entities().stream().map(entity -> step.operation()))
            .iterator();
    return PageJson.readItems(
        reply,
        result ->
            new BatchResult(
                operations.next(),
                result.required("entity", TaggingJson.ENTITY),
                result
                    .optional("problem", Shape.OBJECT)
                    .map(problem -> ProblemDetails.read(problem).toRefusal())
                    .orElse(null)));
  }

  private static BatchStep readStep(Fields step, String defaultTagger) {
    return new BatchStep(
        readOperation(step.without("entities"), defaultTagger),
        step.required("entities", EntityJson.REFS));
  }

  static Operation readOperation(Fields step, String defaultTagger) {
    Fields rest = step.without("op");
    return switch (step.required("op", Shape.word(Op.class))) {
      case APPLY -> readApply(rest, defaultTagger);
      case REPLACE -> new Replace(readApply(rest, defaultTagger));
      case REMOVE ->
          rest.set(
              Remove.tags(rest.only("tags", "tagger").required("tags", Shape.TEXTS)),
              "tagger",
              Shape.ID,
              Remove::by);
      case STATE -> new PutState(rest.only("state").required("state", Shape.JSON));
      case DELETE -> {
        rest.only();
        yield new Forget();
      }
    };
  }

  static void writeOperationFields(JsonGenerator out, Operation operation) throws IOException {
    if (operation instanceof Apply apply) {
      Json.word(out, "op", Op.APPLY);
      writeApplyFields(out, apply);
    } else if (operation instanceof Replace replace) {
      Json.word(out, "op", Op.REPLACE);
      writeApplyFields(out, replace.with());
    } else if (operation instanceof Remove remove) {
      Json.word(out, "op", Op.REMOVE);
      writeTags(out, remove.tags(), remove.tagger());
    } else if (operation instanceof PutState put) {
      Json.word(out, "op", Op.STATE);
      Json.raw(out, "state", writeState(put.state()));
    } else if (operation instanceof Forget) {
      Json.word(out, "op", Op.DELETE);
    } else {
      throw Code.INVALID_REQUEST.refusal(
          "a batch over HTTP cannot patch a state; call patchState for each entity");
    }
  }

  private static void writeApplyFields(JsonGenerator out, Apply apply) throws IOException {
    ScheduleRequest schedule = apply.schedule();
    writeTags(out, apply.tags(), apply.tagger());
    Json.field(
        out,
        "startsAt",
        schedule
            .startsAt()
            .map(
                start ->
                    DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        start.atOffset(schedule.startOffset()))));
    Json.field(out, "activateAfter", schedule.activateAfter());
    Json.field(out, "endsAt", schedule.endsAt());
    Json.field(out, "activeFor", schedule.activeFor());
    Json.field(out, "onEnd", schedule.onEnd());
    Json.field(out, "metadata", apply.metadata());
  }

  private static void writeTags(JsonGenerator out, List<TagSpelling> tags, @Nullable Tagger tagger)
      throws IOException {
    Json.texts(out, "tags", tags.stream().map(TagSpelling::typed).toList());
    Json.field(out, "tagger", Field.unlessNull(tagger));
  }
}
