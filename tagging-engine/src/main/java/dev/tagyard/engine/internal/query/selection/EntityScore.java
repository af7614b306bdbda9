package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.RankedEntity;
import java.time.Instant;

/** Adds up what one entity is ranked by. It can be used again for the next. */
public final class EntityScore {
  private final RankedEntity.By by;
  private long ofWanted;
  private long ofAll;

  public EntityScore(RankedEntity.By by) {
    this.by = by;
  }

  /** Adds taggings in scope, of which the latest was applied at this epoch millisecond. */
  public void add(boolean isWanted, long taggings, long appliedAt) {
    ofAll = plus(ofAll, taggings, appliedAt);
    if (isWanted) {
      ofWanted = plus(ofWanted, taggings, appliedAt);
    }
  }

  /** The score, which is 0 only for an entity with no tagging. It starts again. */
  public long take() {
    long score = ofWanted > 0 ? ofWanted : ofAll;
    ofWanted = 0;
    ofAll = 0;
    return score;
  }

  public static long ofTime(long appliedAt) {
    return appliedAt + 1;
  }

  public static RankedEntity ranked(ScoredPage.Scored<EntityRef> scored, RankedEntity.By by) {
    return by == RankedEntity.By.TAGGINGS
        ? new RankedEntity(scored.item(), null, scored.score())
        : new RankedEntity(
            scored.item(),
            scored.score() == 0 ? null : Instant.ofEpochMilli(scored.score() - 1),
            null);
  }

  private long plus(long score, long taggings, long appliedAt) {
    return by == RankedEntity.By.TAGGINGS ? score + taggings : Math.max(score, ofTime(appliedAt));
  }
}
