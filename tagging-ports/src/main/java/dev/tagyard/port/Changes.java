package dev.tagyard.port;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a commit writes, each record at most once. An adapter needs only {@link #writes}.
 *
 * @param entries writes to keys that no record implies: counts, and the engine's own keyspaces
 */
public record Changes(
    List<Change<Tag>> tags,
    List<Change<EntitySummary>> entities,
    List<Change<Tagging>> taggings,
    List<Change<Document>> documents,
    List<Write> entries) {
  public static final Changes NONE = new Changes(List.of(), List.of(), List.of(), List.of());

  /** Changes to records alone. Each one's {@code before} is what the store holds. */
  public Changes(
      List<Change<Tag>> tags,
      List<Change<EntitySummary>> entities,
      List<Change<Tagging>> taggings,
      List<Change<Document>> documents) {
    this(tags, entities, taggings, documents, List.of());
  }

  /** These changes, and more entries. */
  public Changes with(List<Write> more) {
    return new Changes(
        tags,
        entities,
        taggings,
        documents,
        Stream.concat(entries.stream(), more.stream()).toList());
  }

  /** Every key that changes, each once, in no particular order: records, indexes and entries. */
  public List<Write> writes() {
    List<Write> writes = new ArrayList<>(entries);
    tags.forEach(change -> addRecord(change, RecordCodec.TAG, StoreKey::allOf, writes));
    entities.forEach(change -> addRecord(change, RecordCodec.ENTITY, StoreKey::allOf, writes));
    taggings.forEach(change -> addRecord(change, RecordCodec.TAGGING, StoreKey::allOf, writes));
    documents.forEach(
        change -> addRecord(change, RecordCodec.DOCUMENT, unused -> List.of(), writes));
    nameOwners()
        .forEach(
            (name, owner) -> {
              StoreKey key = Keyspace.NAME_OWNERS.key(name.value());
              writes.add(
                  owner.after() == null
                      ? Write.delete(key)
                      : Write.put(key, owner.after().value()));
            });
    return writes;
  }

  /** The stored values of the records that change, for a store whose limits count them. */
  public Map<StoreKey, String> replacedValues() {
    Map<StoreKey, String> values = new HashMap<>();
    addReplaced(tags, RecordCodec.TAG, values);
    addReplaced(entities, RecordCodec.ENTITY, values);
    addReplaced(taggings, RecordCodec.TAGGING, values);
    addReplaced(documents, RecordCodec.DOCUMENT, values);
    return values;
  }

  /** By how much the entities' changes move each tag's counts; never by zero. */
  public Map<TagId, TagCounts> countDeltas() {
    Map<TagId, TagCounts> deltas = new HashMap<>();
    for (Change<EntitySummary> change : entities) {
      Map<TagId, Tally> before = change.before() == null ? Map.of() : change.before().tallies();
      Map<TagId, Tally> after = change.after() == null ? Map.of() : change.after().tallies();
      forEachDifferent(
          before,
          after,
          (tag, tally) -> deltas.merge(tag, tally.counts().negated(), TagCounts::plus));
      forEachDifferent(
          after, before, (tag, tally) -> deltas.merge(tag, tally.counts(), TagCounts::plus));
    }
    deltas.values().removeIf(TagCounts.ZERO::equals);
    return deltas;
  }

  /**
   * These changes with their new counts, given the stored ones of the tags in {@link #countDeltas}.
   */
  public Changes withCounts(Map<TagId, TagCounts> stored) {
    List<Write> counts = new ArrayList<>();
    countDeltas()
        .forEach(
            (tag, delta) -> {
              StoreKey key = Keyspace.COUNTS.key(tag.value());
              TagCounts sum = stored.getOrDefault(tag, TagCounts.ZERO).plus(delta);
              counts.add(
                  sum.equals(TagCounts.ZERO)
                      ? Write.delete(key)
                      : Write.put(key, RecordCodec.encodeCounts(sum)));
            });
    return with(counts);
  }

  /**
   * The names and aliases that appear, go or pass to another tag, with their owner before and
   * after.
   */
  public Map<TagName, Change<TagId>> nameOwners() {
    Map<TagName, TagId> before = owners(Change::before);
    Map<TagName, TagId> after = owners(Change::after);
    Map<TagName, Change<TagId>> changed = new HashMap<>();
    forEachDifferent(
        before, after, (name, owner) -> changed.put(name, new Change<>(owner, after.get(name))));
    forEachDifferent(
        after, before, (name, owner) -> changed.put(name, new Change<>(before.get(name), owner)));
    return changed;
  }

  private Map<TagName, TagId> owners(Function<Change<Tag>, @Nullable Tag> side) {
    Map<TagName, TagId> owners = new HashMap<>();
    tags.stream()
        .map(side)
        .filter(Objects::nonNull)
        .forEach(tag -> tag.names().forEach(name -> owners.put(name, tag.id())));
    return owners;
  }

  private static <K, V> void forEachDifferent(
      Map<K, V> these, Map<K, V> others, BiConsumer<K, V> action) {
    these.forEach(
        (key, value) -> {
          if (!value.equals(others.get(key))) {
            action.accept(key, value);
          }
        });
  }

  private static <T> void addReplaced(
      List<Change<T>> changes, RecordCodec<T> codec, Map<StoreKey, String> values) {
    for (Change<T> change : changes) {
      T before = change.before();
      if (before != null) {
        values.put(codec.keyOf(before), codec.encode(before));
      }
    }
  }

  /** Adds the record's own write, and one for each index key that it gains or loses. */
  private static <T> void addRecord(
      Change<T> change,
      RecordCodec<T> codec,
      Function<T, List<StoreKey>> keysOf,
      List<Write> writes) {
    StoreKey own = codec.keyOf(change.latest());
    if (change.after() == null) {
      writes.add(Write.delete(own));
    } else {
      Write.Kind kind = change.before() == null ? Write.Kind.INSERT : Write.Kind.PUT;
      writes.add(new Write(kind, own, codec.encode(change.after())));
    }
    List<StoreKey> before = change.before() == null ? List.of() : keysOf.apply(change.before());
    List<StoreKey> after = change.after() == null ? List.of() : keysOf.apply(change.after());
    for (StoreKey key : before) {
      if (!key.keyspace().hasValues() && !after.contains(key)) {
        writes.add(Write.delete(key));
      }
    }
    for (StoreKey key : after) {
      if (!key.keyspace().hasValues() && !before.contains(key)) {
        writes.add(Write.insert(key, ""));
      }
    }
  }
}
