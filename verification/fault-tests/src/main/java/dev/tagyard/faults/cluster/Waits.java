package dev.tagyard.faults.cluster;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waiting, for threads that stop when they are interrupted. */
public final class Waits {
  /** Generous, since a run may share its machine. Only a broken run waits this long. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final Duration POLL = Duration.ofMillis(100);

  private Waits() {}

  public static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Returns false if the patience ran out first. */
  public static boolean until(BooleanSupplier condition) {
    return until(condition, POLL);
  }

  private static boolean until(BooleanSupplier condition, Duration poll) {
    long began = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - began > PATIENCE.toNanos()) {
        return false;
      }
      sleep(poll);
    }
    return true;
  }

  /** Waits for something without which the run cannot go on. */
  public static void require(String what, BooleanSupplier condition) {
    if (!until(condition)) {
      throw gaveUp(what);
    }
  }

  /** As {@link #require}, with next to no pause between looks. */
  public static void requireAtOnce(String what, BooleanSupplier condition) {
    if (!until(condition, Duration.ofMillis(1))) {
      throw gaveUp(what);
    }
  }

  private static IllegalStateException gaveUp(String what) {
    return new IllegalStateException("gave up waiting for " + what);
  }

  public static IllegalStateException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("the run was interrupted", cause);
  }
}
