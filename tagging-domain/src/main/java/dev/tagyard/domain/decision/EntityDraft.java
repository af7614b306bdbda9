package dev.tagyard.domain.decision;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.domain.tagging.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The working copy of one entity during a decision. Every change to its taggings or state goes
 * through here, which keeps its tallies, its events and the input of its rules consistent.
 */
final class EntityDraft {
  private final Draft draft;
  private final EntitySummary original;
  private final Map<TagId, Tally> tallies;
  private final RuleMarks marks;
  private List<Fact> newFacts = new ArrayList<>();
  private Instant time;
  private int taggingCount;
  private int changeCount;
  private @Nullable JsonText state;
  private @Nullable Instant dueAt;
  private @Nullable Event latest;

  EntityDraft(Draft draft, EntityRef entity) {
    this.draft = draft;
    this.original = draft.entity(entity);
    this.tallies = new HashMap<>(original.tallies());
    this.marks = new RuleMarks(original.holdingRules());
    this.time = draft.now();
    this.state = original.state();
    this.dueAt = original.dueAt();
    tallies.values().forEach(tally -> taggingCount += tally.stored());
  }

  Draft draft() {
    return draft;
  }

  EntityRef ref() {
    return original.entity();
  }

  /** The instant at which changes take effect: now, or a scheduled one that has passed. */
  Instant time() {
    return time;
  }

  void moveTo(Instant instant) {
    time = instant;
  }

  @Nullable JsonText state() {
    return state;
  }

  RuleMarks marks() {
    return marks;
  }

  Tally tally(TagId tag) {
    return tallies.getOrDefault(tag, Tally.NONE);
  }

  boolean has(TagId tag) {
    return tally(tag).active() > 0;
  }

  /** The tags with a tagging of any status. */
  Set<TagId> tags() {
    return tallies.keySet();
  }

  int taggingCount() {
    return taggingCount;
  }

  /** How many times a tagging has been changed. */
  int changeCount() {
    return changeCount;
  }

  /** One tagger's taggings of these tags, by tag. */
  SortedMap<TagId, Tagging> taggingsBy(Tagger tagger, Collection<TagId> tags) {
    SortedMap<TagId, Tagging> found = new TreeMap<>();
    draft
        .taggings(
            tags.stream()
                .filter(tallies::containsKey)
                .map(tag -> new TaggingKey(ref(), tag, tagger))
                .toList())
        .forEach((key, tagging) -> found.put(key.tag(), tagging));
    return found;
  }

  @Nullable Tagging taggingBy(Tagger tagger, TagId tag) {
    return tallies.containsKey(tag) ? taggingsBy(tagger, List.of(tag)).get(tag) : null;
  }

  /**
   * Runs an action that takes every tagger's taggings of these tags away, in key order. It may be
   * run on {@link Parts} of them instead.
   */
  void takeAll(Collection<TagId> tags, BiConsumer<EntityDraft, List<Tagging>> action) {
    Set<TagId> held = tags.stream().filter(tallies::containsKey).collect(toSet());
    if (!held.isEmpty()) {
      Records stored = draft.stored();
      take(
          held.size() == tallies.size() ? stored.keysOf(ref()) : stored.keysOf(ref(), held),
          tagging -> held.contains(tagging.tag()),
          action);
    }
  }

  void removeAll(Collection<TagId> tags, Origin origin) {
    takeAll(tags, (entity, taggings) -> entity.remove(taggings, origin));
  }

  void removeActive(Collection<TagId> tags, Origin origin) {
    if (!tags.isEmpty()) {
      take(
          draft.stored().activeKeysOf(ref(), tags),
          tagging -> tagging.isActive() && tags.contains(tagging.tag()),
          (entity, taggings) -> entity.remove(taggings, origin));
    }
  }

  void put(EventType type, @Nullable Tagging current, Tagging next, Origin origin) {
    dueAt = Times.earlier(dueAt, next.dueAt());
    change(type, new Change<>(current, next), origin);
  }

  void delete(EventType type, Tagging tagging, Origin origin) {
    change(type, Change.deleted(tagging), origin);
  }

  void remove(Collection<Tagging> taggings, Origin origin) {
    draft.tags(taggings.stream().map(Tagging::tag).toList()); // One fetch for all their events.
    taggings.forEach(tagging -> delete(EventType.TAGGING_REMOVED, tagging, origin));
  }

  void setState(JsonText next, Actor actor) {
    List<String> fields =
        draft.json().changedFields(requireNonNullElse(state, JsonText.EMPTY), next);
    state = next;
    emit(actor, new Fact.EntityChanged(EventType.ENTITY_UPDATED, ref(), fields));
  }

  void setDueAt(@Nullable Instant instant) {
    dueAt = instant;
  }

  void emit(Actor actor, Fact fact) {
    latest = draft.emit(time, actor, fact);
    newFacts.add(fact);
  }

  /** Returns the facts emitted since the last call, for rules to react to. */
  List<Fact> takeNewFacts() {
    List<Fact> facts = newFacts;
    newFacts = new ArrayList<>();
    return facts;
  }

  void save() {
    var summary =
        new EntitySummary(
            ref(),
            tallies,
            state,
            marks.encode(),
            tallies.isEmpty() ? null : dueAt,
            latest == null ? original.updatedAt() : latest.time(),
            latest == null ? original.latestEventId() : latest.id(),
            original.recentEvents());
    if (!summary.equals(original)) {
      draft.write(original, summary);
    }
  }

  /** Deletes the entity. Call this instead of {@link #save}. */
  void forget(Actor actor) {
    if (original.isKnown()) {
      removeAll(tags(), new Origin(actor, Cause.ENTITY_DELETED));
      emit(actor, new Fact.EntityChanged(EventType.ENTITY_DELETED, ref(), List.of()));
      draft.write(original, null);
    }
  }

  private void take(
      List<TaggingKey> stored,
      Predicate<Tagging> wanted,
      BiConsumer<EntityDraft, List<Tagging>> action) {
    Set<TaggingKey> keys = new HashSet<>(draft.touched(ref()));
    List<TaggingKey> untouched = stored.stream().filter(key -> !keys.contains(key)).toList();
    Parts.requireRoom(this, untouched, action);
    keys.addAll(untouched);
    action.accept(
        this,
        draft.taggings(keys).values().stream()
            .filter(wanted)
            .sorted(comparing(Tagging::key))
            .toList());
  }

  private void change(EventType type, Change<Tagging> change, Origin origin) {
    Tagging tagging = change.latest();
    TagId tag = tagging.tag();
    boolean had = has(tag);
    Tally delta = Tally.of(change.after()).minus(Tally.of(change.before()));
    tallies.merge(tag, delta, Tally::plus);
    tallies.remove(tag, Tally.NONE);
    taggingCount += delta.stored();
    changeCount++;
    Effect effect = had == has(tag) ? null : had ? Effect.LOST : Effect.GAINED;
    draft.write(tagging.key(), change.before(), change.after());
    if (change.after() == null) {
      markRemoval(tagging, origin.cause());
    }
    emit(
        origin.actor(),
        new Fact.TaggingChanged(
            type,
            tagging,
            TagBrief.of(draft.tag(tag)),
            origin.cause(),
            effect,
            change.after() == null || isTransition(type) ? null : change.before()));
  }

  private static boolean isTransition(EventType type) {
    return type == EventType.TAGGING_ACTIVATED || type == EventType.TAGGING_DEACTIVATED;
  }

  /**
   * Records why a tagging was removed. A rule may restore a tagging that a group displaced, but
   * must not apply again a tag that a caller removed.
   */
  private void markRemoval(Tagging tagging, Cause cause) {
    if (cause == Cause.GROUP) {
      draft.stored().rules().stream()
          .filter(live -> live.applies(tagging.tag()) && live.tagger().equals(tagging.tagger()))
          .forEach(live -> marks.displaced(live, tagging.schedule().endsAt()));
    } else if (cause == Cause.REQUEST && !has(tagging.tag())) {
      marks.having(RuleMarks.Outcome.REFUSED, draft.stored().rules()).stream()
          .filter(live -> live.applies(tagging.tag()))
          .forEach(marks::done);
    }
  }
}
