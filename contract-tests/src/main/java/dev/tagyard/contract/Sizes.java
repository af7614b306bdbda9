package dev.tagyard.contract;

/**
 * How much work the contracts do on one store. No size switches a test off.
 *
 * @param bulk the taggings in a test of many, such as an oversized commit; at least 120, which is
 *     more than one DynamoDB transaction or batch holds
 * @param writers how many race each other; at least 2
 * @param seeds how many random histories are compared with the reference model
 * @param steps the commands in each history
 */
public record Sizes(int bulk, int writers, int seeds, int steps) {
  /** For a real server. */
  public static final Sizes FULL = new Sizes(2_500, 8, 6, 250);

  /** For an emulator that serves about a hundred requests a second. */
  public static final Sizes SMALL = new Sizes(120, 3, 1, 50);

  public Sizes {
    if (bulk < 120 || writers < 2 || seeds < 1 || steps < 1) {
      throw new IllegalArgumentException(
          "the contracts need a bulk of 120, 2 writers, 1 seed and 1 step at the least");
    }
  }
}
