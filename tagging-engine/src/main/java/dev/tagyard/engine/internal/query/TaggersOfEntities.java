package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.selection.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Selects among the taggers of listed entities by reading all their taggings. */
final class TaggersOfEntities implements TaggingsOfEntities.Visitor {
  private static final class Seen {
    final Set<TagId> tags = new HashSet<>(2);
    int entities;
    @Nullable EntityRef lastEntity;
  }

  private final Effort effort;
  private final Set<EntityRef> whollyActive;
  private final Map<EntityRef, Set<TaggingKey>> activeInGroup = new HashMap<>();
  private final Map<Tagger, Seen> seen = new HashMap<>();

  private TaggersOfEntities(Effort effort, List<EntitySummary> summaries) {
    this.effort = effort;
    this.whollyActive =
        summaries.stream()
            .filter(TaggersOfEntities::isWhollyActive)
            .map(EntitySummary::entity)
            .collect(toSet());
  }

  /** The selected taggers, in any order. The summaries are no older than {@code taggings}. */
  static CompletableFuture<List<Tagger>> select(
      Effort effort,
      Selection selection,
      TaggingsOfEntities taggings,
      List<EntitySummary> summaries) {
    var taggers = new TaggersOfEntities(effort, summaries);
    return taggings.visit(taggers).thenApply(done -> taggers.admittedBy(selection));
  }

  static boolean isWhollyActive(EntitySummary summary) {
    return summary.tallies().values().stream().allMatch(tally -> tally.active() == tally.stored());
  }

  /** A key does not say whether its tagging is active, so its record may have to be read. */
  @Override
  public CompletableFuture<Void> add(List<TaggingKey> keys) {
    if (keys.stream().allMatch(key -> whollyActive.contains(key.entity()))) {
      keys.forEach(key -> activeOn(key.entity()).add(key));
      return completedFuture(null);
    }
    return effort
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
    activeInGroup.values().forEach(keys -> keys.forEach(this::note));
    activeInGroup.clear();
  }

  private void addActive(Tagging tagging) {
    activeOn(tagging.entity()).add(tagging.key());
  }

  private Set<TaggingKey> activeOn(EntityRef entity) {
    return activeInGroup.computeIfAbsent(entity, unused -> new HashSet<>());
  }

  private void note(TaggingKey key) {
    effort.keep(seen.containsKey(key.tagger()) ? 0 : 1);
    Seen theirs = seen.computeIfAbsent(key.tagger(), tagger -> new Seen());
    theirs.tags.add(key.tag());
    theirs.entities += key.entity().equals(theirs.lastEntity) ? 0 : 1;
    theirs.lastEntity = key.entity();
  }

  private List<Tagger> admittedBy(Selection selection) {
    return seen.entrySet().stream()
        .filter(each -> selection.admits(each.getValue().tags, each.getValue().entities))
        .map(Map.Entry::getKey)
        .toList();
  }
}
