package dev.tagyard.domain.search;

import dev.tagyard.domain.entity.EntityRef;
import java.util.Comparator;

/**
 * An entity that is like the one that was asked about.
 *
 * @param shared how many tags both have
 * @param score the Jaccard index: {@code shared}, divided by how many tags either has
 */
public record SimilarEntity(EntityRef entity, int shared, double score) {
  /** The most alike first, then in entity order. */
  public static final Comparator<SimilarEntity> BEST_FIRST =
      Comparator.comparingDouble(SimilarEntity::score)
          .reversed()
          .thenComparing(SimilarEntity::entity);
}
