package dev.tagyard.engine.internal.search;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.merge.Effort;
import dev.tagyard.engine.internal.selection.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Selects among the taggers of listed entities by reading all their taggings. */
final class TaggersOfEntities {
  private static final class Seen {
    final Set<TagId> tags = new HashSet<>(2);
    int entities;
    @Nullable EntityRef lastEntity;
  }

  private final Effort effort;
  private final Map<Tagger, Seen> seen = new HashMap<>();
  private final Set<EntityRef> whollyActive;

  private TaggersOfEntities(Effort effort, Set<EntityRef> whollyActive) {
    this.effort = effort;
    this.whollyActive = whollyActive;
  }

  /**
   * The selected taggers, in any order. If a write has since left an inactive tagging where the
   * summaries show none, it starts again and reads every record.
   */
  static CompletableFuture<List<Tagger>> select(
      Effort effort, Selection selection, List<EntitySummary> summaries) {
    Set<EntityRef> whollyActive =
        summaries.stream()
            .filter(TaggersOfEntities::isWhollyActive)
            .map(EntitySummary::entity)
            .collect(toSet());
    return new TaggersOfEntities(effort, whollyActive)
        .read(selection)
        .thenCompose(
            taggers ->
                effort
                    .entities(whollyActive)
                    .thenCompose(
                        now ->
                            now.stream().allMatch(TaggersOfEntities::isWhollyActive)
                                ? completedFuture(taggers)
                                : new TaggersOfEntities(effort.renewed(), Set.of())
                                    .read(selection)));
  }

  static boolean isWhollyActive(EntitySummary summary) {
    return summary.tallies().values().stream().allMatch(tally -> tally.active() == tally.stored());
  }

  private CompletableFuture<List<Tagger>> read(Selection selection) {
    return TaggingsOfEntities.forEach(effort, selection.scope(), this::noteActive)
        .thenApply(
            done ->
                seen.entrySet().stream()
                    .filter(
                        each -> selection.admits(each.getValue().tags, each.getValue().entities))
                    .map(Map.Entry::getKey)
                    .toList());
  }

  /** A key does not say whether its tagging is active, so its record may have to be read. */
  private CompletableFuture<Void> noteActive(List<TaggingKey> keys) {
    if (keys.stream().allMatch(key -> whollyActive.contains(key.entity()))) {
      keys.forEach(this::note);
      return completedFuture(null);
    }
    return effort
        .taggings(keys)
        .thenAccept(
            found ->
                found.stream().filter(Tagging::isActive).map(Tagging::key).forEach(this::note));
  }

  private void note(TaggingKey key) {
    effort.spend(seen.containsKey(key.tagger()) ? 0 : 1);
    Seen theirs = seen.computeIfAbsent(key.tagger(), tagger -> new Seen());
    theirs.tags.add(key.tag());
    theirs.entities += key.entity().equals(theirs.lastEntity) ? 0 : 1;
    theirs.lastEntity = key.entity();
  }
}
