package dev.tagyard.engine.event;

import dev.tagyard.api.json.CloudEvent;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An event that has been committed. It is immutable, and all who follow a tenant share it. */
public final class FeedEvent {
  private final CloudEvent event;
  private final @Nullable Instant recordedAt;

  // Computed lazily, without a lock: racing threads store equal, immutable values.
  private @Nullable String json;
  private @Nullable Checkpoint checkpoint;
  private @Nullable List<TagBrief> tags;
  private Fact.@Nullable TaggingChanged change;

  /** The time of recording is null for an event that was read from its JSON. */
  @Internal
  public FeedEvent(CloudEvent event, @Nullable Instant recordedAt) {
    this.event = event;
    this.recordedAt = recordedAt;
  }

  public TenantId tenant() {
    return event.tenant();
  }

  /** From 1 in each tenant, with no gap. */
  public long sequence() {
    return event.sequence();
  }

  /** The position to resume from once this event has been handled. */
  public Checkpoint checkpoint() {
    Checkpoint made = checkpoint;
    if (made == null) {
      made = Checkpoint.of(sequence(), id());
      checkpoint = made;
    }
    return made;
  }

  public String id() {
    return event.id();
  }

  /** As {@link EventType#text} spells it. A later release may add types. */
  public String type() {
    return event.type();
  }

  /** When it took effect, which need not rise with the sequence. */
  public Instant time() {
    return event.time();
  }

  /**
   * When it was committed, which never falls as the sequence rises.
   *
   * @throws IllegalStateException if the event came over HTTP, which does not carry this time
   */
  public Instant recordedAt() {
    if (recordedAt == null) {
      throw new IllegalStateException("an event that came over HTTP has no recordedAt; use time()");
    }
    return recordedAt;
  }

  public Actor actor() {
    return new Actor(
        Words.parse(Actor.Type.class, "actortype", event.actorType()), event.actorId());
  }

  /** The caller who requested the job that made it, if a job did. */
  public Optional<String> requestedBy() {
    return EventJson.requestedBy(event.data());
  }

  /**
   * Whether an erasure has put a pseudonym in it. A reader that keeps a copy of the taggings must
   * then read them afresh.
   */
  public boolean isRedacted() {
    return EventJson.isRedacted(event.data());
  }

  /** An entity in its joined form, a tag's id, a rule's name, or "policy". */
  public String subject() {
    return event.subject();
  }

  public JsonText data() {
    return JsonText.of(event.data());
  }

  /** The tagging, cause and effect of a {@code tagging.*} event. */
  public Optional<Fact.TaggingChanged> taggingChange() {
    Fact.TaggingChanged read = change;
    if (read == null && EventJson.isTaggingChange(type())) {
      read = EventJson.taggingChange(type(), event.data());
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
      read = EventJson.tagsOf(type(), event.data());
      tags = read;
    }
    return read;
  }

  /** The whole event in the JSON form of CloudEvents 1.0, on one line. */
  public String json() {
    String text = json;
    if (text == null) {
      text = event.json();
      json = text;
    }
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FeedEvent that && event.equals(that.event);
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
