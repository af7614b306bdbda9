package dev.tagyard.domain.catalog;

import dev.tagyard.domain.Internal;
import java.util.ArrayList;
import java.util.List;

/**
 * How many tags are below one, on each level. Keeping this for every parent lets a move check the
 * depth without visiting the tags that move.
 *
 * @param levels the number of children, then of grandchildren, and so on; never ends with zero
 */
@Internal
public record Subtree(List<Long> levels) {
  public static final Subtree LEAF = new Subtree(List.of());

  public Subtree {
    int height = levels.size();
    while (height > 0 && levels.get(height - 1) == 0) {
      height--;
    }
    levels = List.copyOf(levels.subList(0, height));
  }

  /** How many levels there are below the tag. */
  public int height() {
    return levels.size();
  }

  /** With a tag that is {@code distance} levels down, and all that is below that. */
  public Subtree plus(Subtree below, int distance) {
    return add(below, distance, 1);
  }

  /** The inverse of {@link #plus}. */
  public Subtree minus(Subtree below, int distance) {
    return add(below, distance, -1);
  }

  private Subtree add(Subtree below, int distance, int sign) {
    List<Long> sum = new ArrayList<>(levels);
    while (sum.size() < distance + below.height()) {
      sum.add(0L);
    }
    for (int i = 0; i <= below.height(); i++) {
      int level = distance - 1 + i;
      sum.set(level, sum.get(level) + sign * (i == 0 ? 1 : below.levels.get(i - 1)));
    }
    return new Subtree(sum);
  }
}
