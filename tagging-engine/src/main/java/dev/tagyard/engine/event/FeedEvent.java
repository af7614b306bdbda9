package dev.tagyard.engine.event;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.engine.internal.json.EventJson;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An event that has been committed. It is immutable, and all who follow a tenant share it. */
public final class FeedEvent {
  private final TenantId tenant;
  private final Envelope envelope;

  // Each is worked out at most a few times: threads that race store equal, immutable values.
  private @Nullable String json;
  private @Nullable Checkpoint checkpoint;
  private @Nullable List<TagBrief> tags;
  private Fact.@Nullable TaggingChanged change;

  public FeedEvent(TenantId tenant, Envelope envelope) {
    this.tenant = tenant;
    this.envelope = envelope;
  }

  public TenantId tenant() {
    return tenant;
  }

  /** From 1 in each tenant, with no gap. */
  public long sequence() {
    return envelope.sequence();
  }

  /** Where to go on from, once this event has been dealt with. */
  public Checkpoint checkpoint() {
    Checkpoint made = checkpoint;
    if (made == null) {
      made = Checkpoint.of(envelope);
      checkpoint = made;
    }
    return made;
  }

  public String id() {
    return envelope.id();
  }

  /** As {@link EventType#text} spells it. A later release may add types. */
  public String type() {
    return envelope.type();
  }

  /** When it took effect, which need not rise with the sequence. */
  public Instant time() {
    return envelope.time();
  }

  /** When it was committed, which never falls as the sequence rises. */
  public Instant recordedAt() {
    return envelope.recordedAt();
  }

  public Actor actor() {
    return new Actor(
        Words.parse(Actor.Type.class, "actortype", envelope.actorType()), envelope.actorId());
  }

  /** The caller who requested the job that made it, if a job did. */
  public Optional<String> requestedBy() {
    return EventJson.requestedBy(envelope);
  }

  /** An entity in its joined form, a tag's id, a rule's name, or "policy". */
  public String subject() {
    return envelope.subject();
  }

  public JsonText data() {
    return JsonText.of(envelope.data());
  }

  /** The tagging, cause and effect of a {@code tagging.*} event. */
  public Optional<Fact.TaggingChanged> taggingChange() {
    Fact.TaggingChanged read = change;
    if (read == null && EventJson.isTaggingChange(envelope)) {
      read = EventJson.taggingChange(envelope);
      change = read;
    }
    return Optional.ofNullable(read);
  }

  /** The entity that it is about. */
  public Optional<EntityRef> entity() {
    // No other kind of subject can hold a colon.
    return subject().indexOf(':') < 0 ? Optional.empty() : Optional.of(EntityRef.parse(subject()));
  }

  /** The tags that it is about, as they were then: none, one, or the two of a merge. */
  public List<TagBrief> tags() {
    List<TagBrief> read = tags;
    if (read == null) {
      read = EventJson.tagsOf(envelope);
      tags = read;
    }
    return read;
  }

  /** The whole event in the JSON form of CloudEvents 1.0, on one line. */
  public String json() {
    String text = json;
    if (text == null) {
      text = EventJson.cloudEvent(tenant, envelope);
      json = text;
    }
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FeedEvent event
        && tenant.equals(event.tenant)
        && envelope.equals(event.envelope);
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return json();
  }
}
