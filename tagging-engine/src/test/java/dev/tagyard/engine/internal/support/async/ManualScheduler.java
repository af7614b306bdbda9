package dev.tagyard.engine.internal.support.async;

import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A scheduler whose time passes only when a test advances it. Timers run on the test's thread. */
public final class ManualScheduler implements Scheduler {
  private record Timer(long dueNanos, Runnable action) {}

  private final Queue<Timer> timers =
      new PriorityQueue<>(Comparator.comparingLong(Timer::dueNanos));
  private long nanos;

  /** Runs the timers that come due, in order, including those that they set. */
  public void advance(Duration span) {
    long end = nanos + span.toNanos();
    while (!timers.isEmpty() && timers.element().dueNanos() <= end) {
      Timer timer = timers.remove();
      nanos = timer.dueNanos();
      timer.action().run();
    }
    nanos = end;
  }

  @Override
  public long nanos() {
    return nanos;
  }

  @Override
  public CompletableFuture<Void> delay(Duration span) {
    var done = new CompletableFuture<Void>();
    timers.add(new Timer(nanos + span.toNanos(), () -> done.complete(null)));
    return done;
  }

  @Override
  public <T> CompletableFuture<T> timeout(CompletableFuture<T> future, Duration limit, T value) {
    delay(limit).thenRun(() -> future.complete(value));
    return future;
  }
}
