package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Top;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Answers a {@link Similar}. */
final class SimilarList {
  private final Asking asking;
  private final Similar question;

  SimilarList(Asking asking, Similar question) {
    this.asking = asking;
    this.question = question;
  }

  CompletableFuture<Page<SimilarEntity>> page() {
    return asking
        .preferIndex(index -> index.similar(question), this::fromStore)
        .thenApply(best -> new Page<>(best, null, null, asking.asOf()));
  }

  private CompletableFuture<List<SimilarEntity>> fromStore() {
    Effort effort = asking.effort();
    return Kept.read(effort, List.of(question.entity()), List.of())
        .thenCompose(subject -> mostLike(subject.get(0).tags(), effort));
  }

  private CompletableFuture<List<SimilarEntity>> mostLike(Set<TagId> tags, Effort effort) {
    var sharingATag =
        Selection.of(
            new Condition.Or(tags.stream().<Condition>map(Condition.Has::new).toList()),
            Scope.EVERYTHING);
    var best = new Top<>(question.limit(), SimilarEntity.BEST_FIRST);
    return new EntityWalks(sharingATag, Order.ASC, effort)
        .withTags()
        .forEach(
            other -> {
              EntityRef entity = other.entity();
              if (!entity.equals(question.entity()) && question.types().allows(entity.type())) {
                int shared = (int) other.tags().stream().filter(tags::contains).count();
                double score = Overlap.jaccard(tags.size(), other.tags().size(), shared);
                best.offer(new SimilarEntity(entity, shared, score));
              }
            })
        .thenApply(done -> best.inOrder());
  }
}
