package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.selection.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the matching taggers of named entities by reading all their taggings. */
final class TaggersOfEntities implements TaggingsOfEntities.Visitor {
  private static final class Seen {
    final Set<TagId> tags = new HashSet<>(2);
    int entities;
    long taggings;
    @Nullable EntityRef lastEntity;
  }

  private final StoreReader reader;
  private final Set<EntityRef> allActive;
  private final Map<EntityRef, Set<TaggingKey>> activeInGroup = new HashMap<>();
  private final Map<Tagger, Seen> seen = new HashMap<>();

  private TaggersOfEntities(StoreReader reader, List<EntitySummary> summaries) {
    this.reader = reader;
    this.allActive =
        summaries.stream()
            .filter(TaggersOfEntities::allActive)
            .map(EntitySummary::entity)
            .collect(toSet());
  }

  /**
   * The selected taggers, each with its number of taggings. The summaries are no older than {@code
   * taggings}.
   */
  static CompletableFuture<Map<Tagger, Long>> select(
      StoreReader reader,
      Selection selection,
      TaggingsOfEntities taggings,
      List<EntitySummary> summaries) {
    var taggers = new TaggersOfEntities(reader, summaries);
    return taggings.visit(taggers).thenApply(done -> taggers.admittedBy(selection));
  }

  static boolean allActive(EntitySummary summary) {
    return summary.tallies().values().stream().allMatch(tally -> tally.active() == tally.stored());
  }

  /** A key does not say whether its tagging is active, so its record may have to be read. */
  @Override
  public CompletableFuture<Void> add(List<TaggingKey> keys) {
    if (keys.stream().allMatch(key -> allActive.contains(key.entity()))) {
      keys.forEach(key -> activeOn(key.entity()).add(key));
      return completedFuture(null);
    }
    return reader
        .taggings(keys)
        .thenAccept(found -> found.stream().filter(Tagging::isActive).forEach(this::addActive));
  }

  @Override
  public void correct(Map<TaggingKey, Optional<Tagging>> changes) {
    changes.forEach(
        (key, tagging) -> {
          activeOn(key.entity()).remove(key);
          tagging.filter(Tagging::isActive).ifPresent(this::addActive);
        });
    activeInGroup.values().forEach(keys -> keys.forEach(this::record));
    activeInGroup.clear();
  }

  private void addActive(Tagging tagging) {
    activeOn(tagging.entity()).add(tagging.key());
  }

  private Set<TaggingKey> activeOn(EntityRef entity) {
    return activeInGroup.computeIfAbsent(entity, unused -> new HashSet<>());
  }

  private void record(TaggingKey key) {
    reader.keep(seen.containsKey(key.tagger()) ? 0 : 1);
    Seen theirs = seen.computeIfAbsent(key.tagger(), tagger -> new Seen());
    theirs.tags.add(key.tag());
    theirs.taggings++;
    theirs.entities += key.entity().equals(theirs.lastEntity) ? 0 : 1;
    theirs.lastEntity = key.entity();
  }

  private Map<Tagger, Long> admittedBy(Selection selection) {
    return seen.entrySet().stream()
        .filter(each -> selection.admits(each.getValue().tags, each.getValue().entities))
        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().taggings));
  }
}
