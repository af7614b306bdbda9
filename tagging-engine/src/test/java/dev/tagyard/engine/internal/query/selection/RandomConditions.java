package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Conditions for property tests. */
public final class RandomConditions {
  private RandomConditions() {}

  public static TagId tag(int number) {
    return new TagId(TagId.PREFIX + "%026d".formatted(number));
  }

  /** A condition on the first {@code tags} tags, nested up to {@code depth}. */
  public static Condition of(Random random, int tags, int depth) {
    int shape = depth == 0 ? 0 : random.nextInt(5);
    if (shape < 2) {
      return new Condition.Has(tag(random.nextInt(tags)));
    }
    if (shape == 2) {
      return new Condition.Not(of(random, tags, depth - 1));
    }
    List<Condition> operands =
        Stream.generate(() -> of(random, tags, depth - 1)).limit(random.nextInt(4)).toList();
    return shape == 3 ? new Condition.And(operands) : new Condition.Or(operands);
  }
}
