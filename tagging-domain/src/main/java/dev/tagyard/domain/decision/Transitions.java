package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies the scheduled starts and ends that are due on an entity, in time order. */
public final class Transitions {
  /**
   * Rules can schedule transitions without end, so a long backlog is split over several commits.
   */
  private static final int INSTANTS_PER_CALL = 1_000;

  private final Draft draft;
  private final EntityDraft entity;
  private final NavigableMap<Instant, SortedSet<TaggingKey>> dueKeys = new TreeMap<>();

  private Transitions(Draft draft, EntityRef ref) {
    this.draft = draft;
    this.entity = new EntityDraft(draft, ref);
  }

  /**
   * Starts and ends the taggings that are due by {@code until}, and runs the rules this triggers.
   *
   * @param until now, or earlier
   * @return false if there was too much for one commit, and some is left
   */
  public static boolean settle(Draft draft, EntityRef entity, Instant until) {
    Instant dueAt = draft.entity(entity).dueAt();
    if (dueAt == null || dueAt.isAfter(until)) {
      return true;
    }
    try {
      return draft.divisibly(() -> new Transitions(draft, entity).run(until));
    } catch (Parts.TooLarge e) {
      if (dueAt.isBefore(e.time())) {
        settle(draft, entity, e.time().minusNanos(1)); // Earlier instants come first.
      } else {
        e.makePart();
      }
      return false;
    }
  }

  /**
   * Undoes the starts and ends that happened early because a clock ran ahead. A tagging that was
   * removed, by its end or by a group, cannot be restored.
   */
  public static void rewind(Draft draft, EntityRef ref, Collection<TaggingKey> keys) {
    var entity = new EntityDraft(draft, ref);
    for (Tagging tagging : new TreeMap<>(draft.taggings(keys)).values()) {
      Status status = tagging.schedule().statusAt(draft.now());
      if (status.compareTo(tagging.status()) < 0) {
        TaggingWriter.writeUnchecked(
            entity,
            EventType.TAGGING_UPDATED,
            tagging,
            tagging.withStatus(status),
            Origin.SCHEDULE);
      }
    }
    new RuleRunner(entity).run();
    entity.save();
  }

  private boolean run(Instant until) {
    Records.Agenda stored = draft.stored().agenda(entity.ref(), until);
    Set<TaggingKey> keys = new HashSet<>(stored.due());
    keys.addAll(draft.touched(entity.ref()));
    Collection<Tagging> taggings = draft.taggings(keys).values();
    draft.tags(taggings.stream().map(Tagging::tag).toList()); // One fetch for all their events.
    taggings.forEach(this::enqueue);
    Instant horizon = requireNonNull(Times.earlier(until, stored.later()));
    for (int i = 0; i < INSTANTS_PER_CALL && Times.reached(next(), horizon); i++) {
      var instant = dueKeys.pollFirstEntry();
      boolean mayStart = !(stored.endsLeft() && instant.getKey().equals(stored.later()));
      runInstant(instant.getKey(), instant.getValue(), mayStart);
    }
    Instant dueAt = Times.earlier(next(), stored.later());
    entity.setDueAt(dueAt);
    entity.save();
    return !Times.reached(dueAt, until);
  }

  private void runInstant(Instant instant, SortedSet<TaggingKey> keys, boolean mayStart) {
    int earlierEvents = draft.events().size();
    entity.moveTo(instant);
    forEachLeaving(Status.ACTIVE, keys, this::end);
    if (mayStart) {
      forEachLeaving(Status.PENDING, keys, this::start);
    }
    new RuleRunner(entity).run();
    List<Event> events = draft.events();
    for (Event event : events.subList(earlierEvents, events.size())) {
      if (event.fact() instanceof Fact.TaggingChanged change && !change.type().deletesTagging()) {
        enqueue(change.tagging());
      }
    }
  }

  /** Reads each tagging again, since a group or a rule may have changed it after it was queued. */
  private void forEachLeaving(Status status, SortedSet<TaggingKey> keys, Consumer<Tagging> action) {
    for (TaggingKey key : keys) {
      Tagging tagging = draft.taggings(List.of(key)).get(key);
      if (tagging != null && tagging.status() == status && entity.time().equals(tagging.dueAt())) {
        action.accept(tagging);
      }
    }
  }

  private void end(Tagging tagging) {
    if (tagging.schedule().onEnd() == OnEnd.KEEP) {
      entity.put(
          EventType.TAGGING_DEACTIVATED,
          tagging,
          tagging.withStatus(Status.ENDED),
          Origin.SCHEDULE);
    } else {
      entity.delete(EventType.TAGGING_EXPIRED, tagging, Origin.SCHEDULE);
    }
  }

  private void start(Tagging tagging) {
    TaggingWriter.writeUnchecked(
        entity,
        EventType.TAGGING_ACTIVATED,
        tagging,
        tagging.withStatus(Status.ACTIVE),
        Origin.SCHEDULE);
  }

  private void enqueue(Tagging tagging) {
    Instant dueAt = tagging.dueAt();
    if (dueAt != null) {
      dueKeys.computeIfAbsent(dueAt, unused -> new TreeSet<>()).add(tagging.key());
    }
  }

  private @Nullable Instant next() {
    return dueKeys.isEmpty() ? null : dueKeys.firstKey();
  }
}
