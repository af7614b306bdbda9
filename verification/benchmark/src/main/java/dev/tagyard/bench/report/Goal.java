package dev.tagyard.bench.report;

import java.util.function.DoublePredicate;

/** A bound on a figure. It is judged before the figure is rounded. */
public record Goal(String text, DoublePredicate isMet) {
  public static Goal atLeast(double bound) {
    return new Goal("at least " + Figures.number(bound), figure -> figure >= bound);
  }

  public static Goal atMost(double bound) {
    return new Goal("at most " + Figures.number(bound), figure -> figure <= bound);
  }

  public static Goal under(double bound) {
    return new Goal("under " + Figures.number(bound), figure -> figure < bound);
  }
}
