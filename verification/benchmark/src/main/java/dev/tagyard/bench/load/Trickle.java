package dev.tagyard.bench.load;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Calls at a steady rate, in the background. Each is timed from when it was due, so a stall counts
 * against every call that it held up.
 */
public final class Trickle implements AutoCloseable {
  private final Timings timings = new Timings();
  private final AtomicInteger turns = new AtomicInteger();
  private final List<CompletableFuture<Void>> clients;
  private final long start = System.nanoTime();
  private volatile boolean stopped;

  /** Starts at once. {@code requests} is given the number of each call. */
  public Trickle(int port, int connections, int perSecond, IntFunction<Request> requests) {
    long period = TimeUnit.SECONDS.toNanos(1) / perSecond;
    Executor ownThread = task -> new Thread(task, "trickle").start();
    clients =
        Stream.generate(
                () -> CompletableFuture.runAsync(() -> call(port, period, requests), ownThread))
            .limit(connections)
            .toList();
  }

  public static void sleep(Duration time) {
    sleepUntil(System.nanoTime() + time.toNanos());
  }

  /** Waits for the calls under way, and fails if any call has. */
  public Timings stop() {
    stopped = true;
    clients.forEach(CompletableFuture::join);
    return timings;
  }

  @Override
  public void close() {
    stop();
  }

  private void call(int port, long period, IntFunction<Request> requests) {
    try (var connection = new Connection(port)) {
      while (true) {
        int turn = turns.getAndIncrement();
        long due = start + turn * period;
        sleepUntil(due);
        if (stopped) {
          return;
        }
        connection.call(requests.apply(turn));
        timings.add(System.nanoTime() - due);
      }
    }
  }

  private static void sleepUntil(long nanoTime) {
    while (nanoTime - System.nanoTime() > 0) {
      LockSupport.parkNanos(nanoTime - System.nanoTime());
    }
  }
}
