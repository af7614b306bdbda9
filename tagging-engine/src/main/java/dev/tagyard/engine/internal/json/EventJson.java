package dev.tagyard.engine.internal.json;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.port.Envelope;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An event as it is stored, and as consumers see it. Its data never holds a value of a state. */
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
  private static final String REQUESTED_BY = "requestedBy";

  private EventJson() {}

  public static Envelope envelope(Event event, long sequence, Instant recordedAt) {
    Fact fact = event.fact();
    return new Envelope(
        sequence,
        event.id(),
        fact.type().text(),
        DATA_VERSION,
        event.time(),
        recordedAt,
        Words.of(event.actor().type()),
        event.actor().id(),
        fact.subject(),
        Json.write(out -> writeData(out, event)));
  }

  /** Empty for a type that only a later release knows. */
  public static Optional<EventType> typeOf(Envelope envelope) {
    return Optional.ofNullable(TYPES.get(envelope.type()));
  }

  public static boolean isTaggingChange(Envelope envelope) {
    return envelope.type().startsWith(TAGGING_PREFIX) && TYPES.containsKey(envelope.type());
  }

  /** Reads back an event for which {@link #isTaggingChange} holds. */
  public static Fact.TaggingChanged taggingChange(Envelope envelope) {
    Fields data = Fields.stored("the event's data", envelope.data());
    NamedTagging named = TaggingJson.read(data);
    return new Fact.TaggingChanged(
        typeOf(envelope).orElseThrow(),
        named.tagging(),
        named.tag(),
        data.required("cause", Shape.word(Cause.class)),
        data.field("effect", Shape.word(Effect.class)).value());
  }

  /** The caller who requested the job that made an event, if a job did. */
  public static Optional<String> requestedBy(Envelope envelope) {
    return envelope.data().startsWith("{\"" + REQUESTED_BY + "\":")
        ? Optional.of(Json.stored("the event's data", envelope.data()).path(REQUESTED_BY).asText())
        : Optional.empty();
  }

  /** The tags that an event is about. */
  public static List<TagBrief> tagsOf(Envelope envelope) {
    ObjectNode data = Json.stored("the event's data", envelope.data());
    JsonNode tag = envelope.type().startsWith("tag.") ? data : data.path("tag");
    return Stream.of(tag, data.path("into"))
        .filter(JsonNode::isObject)
        .map(brief -> TagJson.BRIEF.read("tag", brief))
        .toList();
  }

  /** The event in the JSON form of CloudEvents 1.0. */
  public static String cloudEvent(TenantId tenant, Envelope envelope) {
    return Json.write(
        out -> {
          out.writeStartObject();
          Json.text(out, "specversion", "1.0");
          Json.text(out, "id", envelope.id());
          Json.text(out, "source", tenant.isSystem() ? "/v1/system" : "/v1/tenants/" + tenant);
          Json.text(out, "sequence", sequence(envelope.sequence()));
          Json.text(out, "type", envelope.type());
          Json.text(out, "time", envelope.time());
          Json.text(out, "subject", envelope.subject());
          out.writeNumberField("dataversion", envelope.version());
          Json.text(out, "actortype", envelope.actorType());
          Json.text(out, "actorid", envelope.actorId());
          Optional<String> requester = requestedBy(envelope);
          if (requester.isPresent()) {
            Json.text(out, "requestedby", requester.get());
          }
          Json.raw(out, "data", envelope.data());
          out.writeEndObject();
        });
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
    if (fact instanceof Fact.TaggingChanged change) {
      Json.word(out, "cause", change.cause());
      Json.word(out, "effect", change.effect());
      TaggingJson.writeFields(out, new NamedTagging(change.tagging(), change.tag()));
    } else if (fact instanceof Fact.TagChanged change) {
      TagJson.writeFields(out, change.tag());
    } else if (fact instanceof Fact.TagMerged merge) {
      TagJson.writeFields(out, merge.tag());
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
