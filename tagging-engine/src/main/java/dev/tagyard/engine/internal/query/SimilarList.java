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
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TopN;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Answers a {@link Similar}. */
final class SimilarList {
  private final QueryContext context;
  private final Similar question;

  SimilarList(QueryContext context, Similar question) {
    this.context = context;
    this.question = question;
  }

  CompletableFuture<Page<SimilarEntity>> page() {
    return context
        .preferIndex(index -> index.similar(question), this::fromStore)
        .thenApply(best -> new Page<>(best, null, null, context.asOf()));
  }

  private CompletableFuture<StoreResult<List<SimilarEntity>>> fromStore() {
    StoreReader reader = context.reader();
    return EntityTags.read(reader, List.of(question.entity()), List.of())
        .thenCompose(subject -> mostSimilar(subject.get(0).tags(), reader));
  }

  private CompletableFuture<StoreResult<List<SimilarEntity>>> mostSimilar(
      Set<TagId> tags, StoreReader reader) {
    var sharingATag =
        Selection.of(
            new Condition.Or(tags.stream().<Condition>map(Condition.Only::new).toList()),
            Scope.EVERYTHING);
    var best = new TopN<>(question.limit(), SimilarEntity.BEST_FIRST);
    return new EntityWalks(sharingATag, Order.ASC, reader)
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
        .thenApply(result -> result.map(count -> best.inOrder()));
  }
}
