package dev.tagyard.api.json;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.NamedTagging;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An event's data, which never holds a value of an entity's state. */
public final class EventJson {
  /** The form of every event's data. Adding a field does not change it. */
  public static final int DATA_VERSION = 1;

  private static final String TAGGING_PREFIX = "tagging.";
  private static final int SEQUENCE_DIGITS = 20;
  private static final Map<String, EventType> TYPES =
      Arrays.stream(EventType.values()).collect(toUnmodifiableMap(EventType::text, type -> type));

  /**
   * Stored as the first field of the data, so that other events need not be parsed to rule it out.
   */
  public static final String REQUESTED_BY = "requestedBy";

  /** Stored as the last field, for the same reason. */
  private static final String REDACTED = "redacted";

  private static final String JOB = "job";
  private static final String PREVIOUS = "previous";

  private EventJson() {}

  public static String data(Event event) {
    return Json.write(out -> writeData(out, event));
  }

  /** Empty for a type that only a later release knows. */
  public static Optional<EventType> typeOf(String type) {
    return Optional.ofNullable(TYPES.get(type));
  }

  public static boolean isTaggingChange(String type) {
    return type.startsWith(TAGGING_PREFIX) && TYPES.containsKey(type);
  }

  /** Reads back an event for which {@link #isTaggingChange} holds. */
  public static Fact.TaggingChanged taggingChange(String type, String json) {
    Fields data = Fields.stored("the event's data", json);
    NamedTagging named = TaggingJson.read(data);
    return new Fact.TaggingChanged(
        typeOf(type).orElseThrow(),
        named.tagging(),
        named.tag(),
        data.required("cause", Shape.word(Cause.class)),
        data.field("effect", Shape.word(Effect.class)).value(),
        data.field(PREVIOUS, Shape.OBJECT)
            .map(previous -> TaggingJson.readValues(named.tagging().key(), previous))
            .value());
  }

  /** Reads back a tag's event, if it is part of a deletion, a merge or an undo. */
  public static Optional<Fact> retirementFact(EventType type, String json) {
    Fields data = Fields.stored("the event's data", json);
    Tag tag = TagJson.read(data);
    TagBrief parent = data.field("parent", TagJson.BRIEF).value();
    Optional<Cause> cause = data.optional("cause", Shape.word(Cause.class));
    return switch (type) {
      case TAG_DELETED -> Optional.of(new Fact.TagChanged(type, tag, parent));
      case TAG_MERGED ->
          Optional.of(new Fact.TagMerged(tag, parent, data.required("into", TagJson.BRIEF)));
      case TAG_CREATED ->
          cause.map(
              undo -> new Fact.TagRestored(tag, parent, data.field("from", TagJson.BRIEF).value()));
      default ->
          cause.map(
              why -> {
                Fields previous = data.required(PREVIOUS, Shape.OBJECT);
                return new Fact.TagAdjusted(
                    tag,
                    parent,
                    why,
                    previous.field("parent", Shape.TEXT).map(TagId::new).value(),
                    previous.required("archived", Shape.BOOLEAN));
              });
    };
  }

  /** The job of the import that made an event, if one did. */
  public static Optional<String> importOf(String json) {
    return json.contains("\"" + JOB + "\":")
        ? Optional.ofNullable(Json.stored("the event's data", json).path(JOB).textValue())
        : Optional.empty();
  }

  /** The caller who requested the job that made an event, if a job did. */
  public static Optional<String> requestedBy(String json) {
    return json.startsWith("{\"" + REQUESTED_BY + "\":")
        ? Optional.of(Json.stored("the event's data", json).path(REQUESTED_BY).asText())
        : Optional.empty();
  }

  /** Whether an erasure has put a pseudonym in an event. */
  public static boolean isRedacted(String json) {
    return json.endsWith(",\"" + REDACTED + "\":true}");
  }

  /** An event's data as text, marked as redacted. */
  public static String redacted(ObjectNode data) {
    return data.deepCopy().put(REDACTED, true).toString();
  }

  /** The tags that an event is about. */
  public static List<TagBrief> tagsOf(String type, String json) {
    ObjectNode data = Json.stored("the event's data", json);
    JsonNode tag = type.startsWith("tag.") ? data : data.path("tag");
    return Stream.of(tag, data.path("into"))
        .filter(JsonNode::isObject)
        .map(brief -> TagJson.BRIEF.read("tag", brief))
        .toList();
  }

  /** A sequence, padded because CloudEvents compares them as text. */
  public static String sequence(long sequence) {
    String digits = Long.toString(sequence);
    return "0".repeat(SEQUENCE_DIGITS - digits.length()) + digits;
  }

  private static void writeData(JsonGenerator out, Event event) throws IOException {
    Fact fact = event.fact();
    out.writeStartObject();
    if (event.requestedBy() != null) {
      Json.text(out, REQUESTED_BY, event.requestedBy());
    }
    if (event.job() != null) {
      Json.text(out, JOB, event.job());
    }
    if (fact instanceof Fact.TaggingChanged change) {
      Json.word(out, "cause", change.cause());
      Json.word(out, "effect", change.effect());
      TaggingJson.writeFields(out, new NamedTagging(change.tagging(), change.tag()));
      if (change.previous() != null) {
        out.writeObjectFieldStart(PREVIOUS);
        TaggingJson.writeValues(out, change.previous());
        out.writeEndObject();
      }
    } else if (fact instanceof Fact.TagAdjusted change) {
      TagJson.writeFields(out, change.tag(), change.parent());
      Json.word(out, "cause", change.cause());
      out.writeObjectFieldStart(PREVIOUS);
      Json.text(out, "parent", change.previousParent());
      out.writeBooleanField("archived", change.wasArchived());
      out.writeEndObject();
    } else if (fact instanceof Fact.TagRestored restored) {
      TagJson.writeFields(out, restored.tag(), restored.parent());
      Json.word(out, "cause", Cause.UNDO);
      if (restored.from() != null) {
        out.writeFieldName("from");
        TagJson.writeBrief(out, restored.from());
      }
    } else if (fact instanceof Fact.TagChanged change) {
      TagJson.writeFields(out, change.tag(), change.parent());
    } else if (fact instanceof Fact.TagMerged merge) {
      TagJson.writeFields(out, merge.tag(), merge.parent());
      out.writeFieldName("into");
      TagJson.writeBrief(out, merge.into());
    } else if (fact instanceof Fact.EntityChanged change) {
      out.writeFieldName("entity");
      TaggingJson.writeEntity(out, change.entity());
      Json.texts(out, "fields", change.fields());
    } else if (fact instanceof Fact.PolicyUpdated update) {
      PolicyJson.writeFields(out, update.policy());
    } else if (fact instanceof Fact.RuleChanged change) {
      Json.text(out, "rule", change.rule());
    } else if (fact instanceof Fact.RuleFailed failure) {
      Json.text(out, "rule", failure.rule());
      out.writeFieldName("entity");
      TaggingJson.writeEntity(out, failure.entity());
      out.writeFieldName("tag");
      TagJson.writeBrief(out, failure.tag());
      Json.word(out, "code", failure.code());
      Json.text(out, "detail", failure.detail());
    } else {
      throw new IllegalArgumentException("no JSON form for " + fact.type());
    }
    out.writeEndObject();
  }
}
