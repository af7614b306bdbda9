package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElseGet;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The uncommitted result of some decisions: the stored records, overlaid with the changes so far. A
 * later decision sees an earlier one's new tags, entities and taggings. A decision that changes an
 * existing tag, the policy or a rule must have a draft of its own.
 */
public final class Draft {
  private final Records records;
  private final Instant now;
  private final Supplier<String> ulids;
  private final JsonObjects json;

  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Overlay<TagId, Tag> tags = new Overlay<>(undo);
  private final Overlay<TagName, Tag> newNames = new Overlay<>(undo);
  private final Overlay<TagId, Subtree> subtrees = new Overlay<>(undo);
  private final Overlay<EntityRef, EntitySummary> entities = new Overlay<>(undo);
  private final Map<EntityRef, Overlay<TaggingKey, Tagging>> taggings = new LinkedHashMap<>();
  private final List<Event> events = new ArrayList<>();
  private int created;
  private boolean divisible;
  private @Nullable String requestedBy;
  private @Nullable String importJob;

  /** Starts a draft whose decisions all happen at {@code now}, and take ids from {@code ulids}. */
  public Draft(Records records, Instant now, Supplier<String> ulids, JsonObjects json) {
    this.records = records;
    this.now = now;
    this.ulids = ulids;
    this.json = json;
  }

  public Instant now() {
    return now;
  }

  /** Returns a savepoint for {@link #rollBackTo}. Its value is the number of writes so far. */
  public int savepoint() {
    return undo.size();
  }

  /** Forgets what was written after the savepoint. */
  public void rollBackTo(int savepoint) {
    while (undo.size() > savepoint) {
      undo.pop().run();
    }
  }

  /** Runs a job's decision. Its events, and those of any rule it triggers, name the requester. */
  public void onBehalfOf(@Nullable String requester, Runnable decision) {
    String outer = requestedBy;
    requestedBy = requester;
    try {
      decision.run();
    } finally {
      requestedBy = outer;
    }
  }

  /** The decision, to be run later on behalf of the present requester. */
  Runnable deferred(Runnable decision) {
    String requester = requestedBy;
    return () -> onBehalfOf(requester, decision);
  }

  /** Runs a decision whose events name the import that it is part of. A dry run has no job. */
  public <T> T importing(@Nullable String job, Supplier<T> decision) {
    importJob = job;
    try {
      return decision.get();
    } finally {
      importJob = null;
    }
  }

  public List<Change<Tag>> tagChanges() {
    return tags.net().toList();
  }

  /** The new subtree of each tag whose descendants have changed. */
  public Map<TagId, Subtree> subtreeChanges() {
    Map<TagId, Subtree> changed = new LinkedHashMap<>();
    subtrees.forEachNet((tag, change) -> changed.put(tag, change.latest()));
    return changed;
  }

  /** A tag's parent in brief; null for a root. */
  public @Nullable TagBrief parentOf(Tag tag) {
    TagId parent = tag.parent();
    return parent == null ? null : TagBrief.of(tag(parent));
  }

  public List<Change<EntitySummary>> entityChanges() {
    return entities.net().toList();
  }

  public List<Change<Tagging>> taggingChanges() {
    return taggings.values().stream().flatMap(Overlay::net).toList();
  }

  public List<Event> events() {
    return Collections.unmodifiableList(events);
  }

  /** The entity's summary, with this draft's changes. */
  public EntitySummary entity(EntityRef entity) {
    Change<EntitySummary> change = entities.get(entity);
    if (change == null) {
      return records.entity(entity);
    }
    return requireNonNullElseGet(change.after(), () -> EntitySummary.unknown(entity));
  }

  /** The entity as callers would now see it. */
  public Entity view(EntityRef entity) {
    EntitySummary summary = entity(entity);
    return Entity.of(summary, tags(summary.tallies().keySet()));
  }

  /** Runs a decision that may be split into {@link Parts}, and rolls it back if it is. */
  <T> T divisibly(Supplier<T> decision) {
    int savepoint = savepoint();
    divisible = true;
    try {
      return decision.get();
    } catch (Parts.TooLarge e) {
      rollBackTo(savepoint);
      throw e;
    } finally {
      divisible = false;
    }
  }

  boolean isDivisible() {
    return divisible;
  }

  Records stored() {
    return records;
  }

  JsonObjects json() {
    return json;
  }

  TagId newTagId() {
    return new TagId(TagId.PREFIX + ulids.get());
  }

  long tagCount() {
    return records.tagCount() + created;
  }

  Map<TagRef, Tag> tags(Collection<? extends TagRef> refs) {
    return read(
        refs,
        ref -> ref instanceof TagId id ? tags.get(id) : newNames.get((TagName) ref),
        records::tags);
  }

  Optional<Tag> find(TagRef ref) {
    return Optional.ofNullable(tags(List.of(ref)).get(ref));
  }

  /** Returns a tag that must exist, because a stored record refers to it. */
  Tag tag(TagId id) {
    return find(id).orElseThrow(() -> new IllegalStateException("the tag " + id + " is missing"));
  }

  Map<TagId, Subtree> subtrees(Collection<TagId> ids) {
    return read(ids, subtrees::get, records::subtrees);
  }

  Subtree subtree(TagId id) {
    return subtrees(List.of(id)).getOrDefault(id, Subtree.LEAF);
  }

  Map<TaggingKey, Tagging> taggings(Collection<TaggingKey> keys) {
    return read(keys, key -> taggingsOf(key.entity()).get(key), records::taggings);
  }

  /** The entity's taggings that this draft has written. */
  Set<TaggingKey> touched(EntityRef entity) {
    return taggingsOf(entity).keys();
  }

  void create(Tag tag) {
    tags.put(tag.id(), null, tag);
    tag.names().forEach(name -> newNames.put(name, null, tag));
    created++;
    undo.push(() -> created--);
    Hierarchy.recount(this, Change.created(tag));
  }

  void update(Tag current, @Nullable Tag next) {
    tags.put(current.id(), current, next);
    Hierarchy.recount(this, new Change<>(current, next));
  }

  void write(TagId tag, Subtree current, Subtree next) {
    subtrees.put(tag, current, next);
  }

  void write(EntitySummary current, @Nullable EntitySummary next) {
    entities.put(current.entity(), current.isKnown() ? current : null, next);
  }

  void write(TaggingKey key, @Nullable Tagging current, @Nullable Tagging next) {
    taggingsOf(key.entity()).put(key, current, next);
  }

  void emit(EventType type, Tag tag, Actor actor) {
    emit(now, actor, new Fact.TagChanged(type, tag, parentOf(tag)));
  }

  Event emit(Instant time, Actor actor, Fact fact) {
    var event = new Event(Event.ID_PREFIX + ulids.get(), time, actor, fact, requestedBy, importJob);
    events.add(event);
    undo.push(() -> events.remove(events.size() - 1));
    return event;
  }

  private Overlay<TaggingKey, Tagging> taggingsOf(EntityRef entity) {
    return taggings.computeIfAbsent(entity, unused -> new Overlay<>(undo));
  }

  private static <K, V> Map<K, V> read(
      Collection<? extends K> keys,
      Function<K, @Nullable Change<V>> overlay,
      Function<List<K>, Map<K, V>> stored) {
    Map<K, V> found = new HashMap<>();
    List<K> untouched = new ArrayList<>();
    for (K key : keys) {
      Change<V> change = overlay.apply(key);
      if (change == null) {
        untouched.add(key);
      } else if (change.after() != null) {
        found.put(key, change.after());
      }
    }
    if (!untouched.isEmpty()) {
      found.putAll(stored.apply(untouched));
    }
    return found;
  }
}
