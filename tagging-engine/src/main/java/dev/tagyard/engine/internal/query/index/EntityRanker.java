package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.engine.internal.query.selection.EntityScore;
import dev.tagyard.engine.internal.query.selection.ScoredPage;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One page of the selected entities by score. It compares entities by number, and names only the
 * page's.
 */
final class EntityRanker {
  /** Stands for the entity at the cursor, which the index may no longer hold. */
  private static final int CURSOR = -1;

  private EntityRanker() {}

  static Slice<ScoredPage.Scored<EntityRef>> page(
      ActiveTaggings all,
      Selection selection,
      RankedEntity.By by,
      Order order,
      ScoredPage.@Nullable Scored<EntityRef> after,
      int limit) {
    EntityIds ids = all.ids();
    byte[] cursor = after == null ? new byte[0] : EntityIds.key(after.item());
    var page =
        new ScoredPage<Integer>(
            (first, second) -> compare(ids, first, second, cursor),
            order,
            limit,
            after == null ? null : new ScoredPage.Scored<>(CURSOR, after.score()));
    var evaluator = new SelectionEvaluator(all, selection);
    IntPredicate wanted = evaluator.wanted();
    var score = new EntityScore(by);
    boolean byTime = by == RankedEntity.By.TAGGED_AT;
    RoaringBitmap matches = evaluator.entities();
    Bitmaps.forEach(
        matches,
        entity -> {
          if (byTime && !page.mayIncludeUpTo(EntityScore.ofTime(all.times().latest(entity)))) {
            return;
          }
          long[] rows = all.rowsOf(entity);
          for (int i = 0; i < rows.length; i++) {
            if (evaluator.keeps(entity, rows, i)) {
              score.add(
                  wanted.test(TaggingRows.tag(rows[i])),
                  1,
                  byTime ? all.times().get(entity, i) : 0);
            }
          }
          page.offerLazily(() -> entity, score.take());
        });
    return page.slice(entity -> Slice.keyOf(ids.entity(entity)))
        .map(scored -> new ScoredPage.Scored<>(ids.entity(scored.item()), scored.score()))
        .withTotal(matches.getLongCardinality());
  }

  private static int compare(EntityIds ids, int first, int second, byte[] cursor) {
    if (first == CURSOR) {
      return -ids.compare(second, cursor);
    }
    return second == CURSOR ? ids.compare(first, cursor) : ids.compare(first, second);
  }
}
