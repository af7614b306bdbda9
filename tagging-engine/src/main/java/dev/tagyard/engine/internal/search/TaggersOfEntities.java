package dev.tagyard.engine.internal.search;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.merge.Effort;
import dev.tagyard.engine.internal.selection.Selection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Selects among the taggers of listed entities. No scan has those in tagger order. */
final class TaggersOfEntities {
  private static final class Seen {
    final Set<TagId> tags = new HashSet<>(2);
    int entities;
    @Nullable EntityRef lastEntity;
  }

  private final Effort effort;
  private final Map<Tagger, Seen> seen = new HashMap<>();

  private TaggersOfEntities(Effort effort) {
    this.effort = effort;
  }

  /** The selected taggers, in any order. */
  static CompletableFuture<List<Tagger>> select(Effort effort, Selection selection) {
    var taggers = new TaggersOfEntities(effort);
    return TaggingsOfEntities.forEach(
            effort, selection.scope(), keys -> effort.taggings(keys).thenAccept(taggers::note))
        .thenApply(
            done ->
                taggers.seen.entrySet().stream()
                    .filter(
                        each -> selection.admits(each.getValue().tags, each.getValue().entities))
                    .map(Map.Entry::getKey)
                    .toList());
  }

  private void note(List<Tagging> taggings) {
    int known = seen.size();
    for (Tagging tagging : taggings) {
      if (tagging.isActive()) {
        Seen theirs = seen.computeIfAbsent(tagging.tagger(), tagger -> new Seen());
        theirs.tags.add(tagging.tag());
        theirs.entities += tagging.entity().equals(theirs.lastEntity) ? 0 : 1;
        theirs.lastEntity = tagging.entity();
      }
    }
    effort.spend((long) seen.size() - known);
  }
}
