package dev.tagyard.engine.internal.search;

import static java.util.concurrent.CompletableFuture.completedFuture;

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
  private final Set<EntityRef> whollyActive = new HashSet<>();

  private TaggersOfEntities(Effort effort) {
    this.effort = effort;
  }

  /** The selected taggers, in any order. */
  static CompletableFuture<List<Tagger>> select(
      Effort effort, Selection selection, List<EntitySummary> summaries) {
    var taggers = new TaggersOfEntities(effort);
    summaries.stream()
        .filter(TaggersOfEntities::isWhollyActive)
        .forEach(summary -> taggers.whollyActive.add(summary.entity()));
    return TaggingsOfEntities.forEach(effort, selection.scope(), taggers::noteActive)
        .thenApply(
            done ->
                taggers.seen.entrySet().stream()
                    .filter(
                        each -> selection.admits(each.getValue().tags, each.getValue().entities))
                    .map(Map.Entry::getKey)
                    .toList());
  }

  static boolean isWhollyActive(EntitySummary summary) {
    return summary.tallies().values().stream().allMatch(tally -> tally.active() == tally.stored());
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
