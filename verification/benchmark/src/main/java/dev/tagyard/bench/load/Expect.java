package dev.tagyard.bench.load;

/** A wrong answer fails its part: the time that it took means nothing. */
public final class Expect {
  private Expect() {}

  public static void that(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }

  public static <T> void equal(Object what, T expected, T actual) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException(what + ": expected " + expected + ", but got " + actual);
    }
  }
}
