package dev.tagyard.engine.internal.support;

import dev.tagyard.api.json.CloudEvent;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.Optional;

/** Converts between events and the envelopes that a store keeps them in. */
public final class Envelopes {
  private Envelopes() {}

  public static Envelope envelope(Event event, long sequence, Instant recordedAt) {
    return new Envelope(
        sequence,
        event.id(),
        event.fact().type().text(),
        EventJson.DATA_VERSION,
        event.time(),
        recordedAt,
        Words.of(event.actor().type()),
        event.actor().id(),
        event.fact().subject(),
        EventJson.data(event));
  }

  public static Envelope withData(Envelope event, String data) {
    return rewritten(event, event.actorId(), event.subject(), data);
  }

  /** The same event, with other values in the fields that can hold a caller's ids. */
  public static Envelope rewritten(Envelope event, String actorId, String subject, String data) {
    return new Envelope(
        event.sequence(),
        event.id(),
        event.type(),
        event.version(),
        event.time(),
        event.recordedAt(),
        event.actorType(),
        actorId,
        subject,
        data);
  }

  public static FeedEvent feedEvent(TenantId tenant, Envelope event) {
    return new FeedEvent(
        new CloudEvent(
            tenant,
            event.sequence(),
            event.id(),
            event.type(),
            event.version(),
            event.time(),
            event.actorType(),
            event.actorId(),
            event.subject(),
            event.data()),
        event.recordedAt());
  }

  /** The position just after this event. */
  public static Checkpoint checkpoint(Envelope event) {
    return Checkpoint.of(event.sequence(), event.id());
  }

  /** Empty for a type that only a later release knows. */
  public static Optional<EventType> typeOf(Envelope event) {
    return EventJson.typeOf(event.type());
  }

  /** The entity that an event is about. No other kind of subject has the form of one. */
  public static Optional<EntityRef> entityOf(Envelope event) {
    try {
      return Optional.of(event.subject())
          .filter(subject -> subject.contains(":"))
          .map(EntityRef::parse);
    } catch (Refusal notAnEntity) {
      return Optional.empty();
    }
  }

  public static boolean isRedacted(Envelope event) {
    return EventJson.isRedacted(event.data());
  }

  public static boolean isTaggingChange(Envelope event) {
    return EventJson.isTaggingChange(event.type());
  }

  /** Parses an event for which {@link #isTaggingChange} holds. */
  public static Fact.TaggingChanged taggingChange(Envelope event) {
    return EventJson.taggingChange(event.type(), event.data());
  }
}
