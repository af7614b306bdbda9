package dev.tagyard.contract.cost;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Counts the requests of one call at a time. A request is one round trip further on than the
 * furthest that had been answered when it left. Replies are held for a moment, so that requests
 * made together all leave before the first comes back.
 *
 * <p>Background work or a stalled thread can add to a count, and nothing can take from it. So the
 * cheapest of several samples is the truest.
 */
public final class Meter {
  static final Duration HOLD = Duration.ofMillis(15);

  private static final Executor AFTER_THE_HOLD =
      CompletableFuture.delayedExecutor(HOLD.toMillis(), TimeUnit.MILLISECONDS);

  private final AtomicReference<Reading> current = new AtomicReference<>();

  /** Makes a call that blocks until it is done, and returns what it cost. */
  public Cost measure(Runnable call) {
    var reading = new Reading();
    current.set(reading);
    try {
      call.run();
      return reading.cost();
    } finally {
      current.set(null);
    }
  }

  /** Sends a request, and counts it if a call is being measured. */
  public <T> CompletableFuture<T> count(Supplier<CompletableFuture<T>> request) {
    return countBilled(request, reply -> Units.NONE);
  }

  /** As {@link #count}, for a store that bills each request. */
  public <T> CompletableFuture<T> countBilled(
      Supplier<CompletableFuture<T>> request, Function<T, Units> bill) {
    Reading reading = current.get();
    if (reading == null) {
      return request.get();
    }
    Runnable answered = reading.sent();
    return request
        .get()
        .thenApply(
            reply -> {
              reading.charge(bill.apply(reply));
              return reply;
            })
        .whenCompleteAsync((reply, failure) -> answered.run(), AFTER_THE_HOLD);
  }

  /** Counts a request, and returns what to run just before its reply is handed over. */
  Runnable sent() {
    Reading reading = current.get();
    return reading == null ? () -> {} : reading.sent();
  }

  /** The capacity units of one request. */
  public record Units(int read, int write) {
    public static final Units NONE = new Units(0, 0);
  }

  private static final class Reading {
    private int roundTrips;
    private int requests;
    private int readUnits;
    private int writeUnits;

    synchronized Runnable sent() {
      requests++;
      int trip = roundTrips + 1;
      return () -> answered(trip);
    }

    private synchronized void answered(int trip) {
      roundTrips = Math.max(roundTrips, trip);
    }

    synchronized void charge(Units units) {
      readUnits += units.read();
      writeUnits += units.write();
    }

    synchronized Cost cost() {
      return new Cost(roundTrips, requests, readUnits, writeUnits);
    }
  }
}
