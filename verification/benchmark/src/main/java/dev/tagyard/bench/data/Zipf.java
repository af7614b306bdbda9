package dev.tagyard.bench.data;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Ranks from 0, where rank r is drawn in proportion to 1 / (r + 1). */
public final class Zipf {
  private final double[] cumulative;

  public Zipf(int ranks) {
    cumulative = IntStream.rangeClosed(1, ranks).mapToDouble(rank -> 1.0 / rank).toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
  }

  public int draw(Random random) {
    double point = random.nextDouble() * cumulative[cumulative.length - 1];
    int found = Arrays.binarySearch(cumulative, point);
    return found >= 0 ? found : -found - 1;
  }
}
