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
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records that a commit writes, each at most once. A change's {@code before} is what the store
 * holds, so an adapter need not read it. The methods derive the rest of what a commit must change.
 */
public record Changes(
    List<Change<Tag>> tags,
    List<Change<EntitySummary>> entities,
    List<Change<Tagging>> taggings,
    List<Change<Document>> documents) {
  public static final Changes NONE = new Changes(List.of(), List.of(), List.of(), List.of());

  /** What to add to each tag's counts; never zero. */
  public Map<TagId, TagCounts> countDeltas() {
    Map<TagId, TagCounts> deltas = new TreeMap<>();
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
   * The names and aliases that appear, go or pass to another tag, with their owner before and
   * after.
   */
  public Map<TagName, Change<TagId>> nameOwners() {
    Map<TagName, TagId> before = owners(Change::before);
    Map<TagName, TagId> after = owners(Change::after);
    Map<TagName, Change<TagId>> changed = new TreeMap<>();
    forEachDifferent(
        before, after, (name, owner) -> changed.put(name, new Change<>(owner, after.get(name))));
    forEachDifferent(
        after, before, (name, owner) -> changed.put(name, new Change<>(before.get(name), owner)));
    return changed;
  }

  /** The scan keys that appear or go, each once, for a store that keeps its own indexes. */
  public List<Change<ScanKey>> scanKeys() {
    List<Change<ScanKey>> keys = new ArrayList<>();
    tags.forEach(change -> addDifference(change, ScanKey::allOf, keys));
    entities.forEach(change -> addDifference(change, ScanKey::allOf, keys));
    taggings.forEach(change -> addDifference(change, ScanKey::allOf, keys));
    return keys;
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

  private static <T> void addDifference(
      Change<T> change, Function<T, List<ScanKey>> keysOf, List<Change<ScanKey>> keys) {
    List<ScanKey> before = change.before() == null ? List.of() : keysOf.apply(change.before());
    List<ScanKey> after = change.after() == null ? List.of() : keysOf.apply(change.after());
    before.stream().filter(key -> !after.contains(key)).map(Change::deleted).forEach(keys::add);
    after.stream().filter(key -> !before.contains(key)).map(Change::created).forEach(keys::add);
  }
}
