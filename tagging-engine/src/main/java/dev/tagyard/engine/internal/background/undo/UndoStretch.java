package dev.tagyard.engine.internal.background.undo;

import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.decision.EntityChanges;
import dev.tagyard.domain.decision.TagRestoration;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The changes that an undo takes back in one stretch of the log. Each list is newest first.
 *
 * @param after the stretch begins after this sequence
 */
record UndoStretch(long after, long through, List<OfTag> tags, List<OfEntity> entities) {
  /** A change to a tag. */
  record OfTag(long sequence, Instant time, Fact fact) {
    Optional<TagRestoration.Retired> retired() {
      return TagRestoration.Retired.of(fact, time);
    }
  }

  /** The changes to an entity, with the sequence of the last and the size of them all. */
  record OfEntity(long sequence, int bytes, EntityChanges changes) {}

  /** From consecutive events, which must not be none. */
  static UndoStretch of(UndoScope scope, List<Envelope> events) {
    List<OfTag> tags = new ArrayList<>();
    Map<String, Collector> entities = new HashMap<>();
    Predicate<Envelope> filter = scope.filter();
    for (Envelope event : events) {
      boolean isIncluded = filter.test(event);
      if (isIncluded && Envelopes.isTaggingChange(event)) {
        entities.computeIfAbsent(event.subject(), unused -> new Collector()).add(event);
      } else if (isIncluded && isOfTag(event)) {
        tagChange(event).ifPresent(tags::add);
      } else if (entities.containsKey(event.subject())) {
        entities.get(event.subject()).pass(event, isIncluded);
      }
    }
    Collections.reverse(tags);
    return new UndoStretch(
        events.get(0).sequence() - 1,
        events.get(events.size() - 1).sequence(),
        tags,
        entities.values().stream()
            .map(Collector::result)
            .sorted(Comparator.comparingLong(each -> -each.sequence()))
            .toList());
  }

  /** Empty unless the event is part of a deletion, a merge or an undo. */
  static Optional<OfTag> tagChange(Envelope event) {
    return Envelopes.typeOf(event)
        .filter(type -> isOfTag(event))
        .flatMap(type -> EventJson.retirementFact(type, event.data()))
        .map(fact -> new OfTag(event.sequence(), event.time(), fact));
  }

  private static boolean isOfTag(Envelope event) {
    return event.type().startsWith("tag.");
  }

  private static final class Collector {
    private final List<Fact.TaggingChanged> changes = new ArrayList<>();
    private final Set<TaggingKey> redacted = new HashSet<>();
    private String version = "";
    private boolean isInterrupted;
    private boolean deletedEntity;
    private long sequence;
    private int bytes;

    void add(Envelope event) {
      Fact.TaggingChanged change = Envelopes.taggingChange(event);
      changes.add(change);
      if (EventJson.isRedacted(event.data())) {
        redacted.add(change.tagging().key());
      }
      deletedEntity |= change.cause() == Cause.ENTITY_DELETED;
      sequence = event.sequence();
      bytes += event.data().length();
      version = event.id();
    }

    /** Takes note of an event that changes none of the taggings to be taken back. */
    void pass(Envelope event, boolean isIncluded) {
      isInterrupted |= !isIncluded;
      if (event.type().equals(EventType.ENTITY_DELETED.text())) {
        deletedEntity = isIncluded;
      }
      version = event.id();
    }

    OfEntity result() {
      EntityRef entity = changes.get(0).tagging().entity();
      return new OfEntity(
          sequence,
          bytes,
          new EntityChanges(
              entity, changes, redacted, deletedEntity, isInterrupted ? null : version));
    }
  }
}
