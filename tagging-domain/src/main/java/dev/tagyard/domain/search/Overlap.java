package dev.tagyard.domain.search;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How two sets overlap.
 *
 * @param first how many members only the first has
 * @param both how many they share
 * @param second how many only the second has
 * @param tags the members, if they are tags; null if they are entities
 * @param asOf as in {@link Page#asOf}
 */
public record Overlap(
    long first, long both, long second, @Nullable Names tags, @Nullable Instant asOf) {
  /** The tags that only the first has, that both have, and that only the second has, by name. */
  public record Names(List<TagName> first, List<TagName> both, List<TagName> second) {}

  /** The Jaccard index of two sets of these sizes, which is 0 if both are empty. */
  public static double jaccard(long firstSize, long secondSize, long shared) {
    return shared == 0 ? 0 : (double) shared / (firstSize + secondSize - shared);
  }

  /** The Jaccard index. */
  public double score() {
    return jaccard(first + both, second + both, both);
  }
}
