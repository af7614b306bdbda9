package dev.tagyard.app.cli;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.StoreFollower;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Keeps a copy up to date until the process or its thread is interrupted. */
final class FollowLoop {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final TenantReport report;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  FollowLoop(TenantReport report) {
    this.report = report;
  }

  void run(Function<Progress, StoreFollower> start) {
    // On a signal, finish the tenant that is being written, so that the copy can be served.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stop.countDown();
                  stopped.join();
                }));
    try {
      repeat(start.apply(this::advanced));
    } catch (InterruptedException | CancellationException e) {
      report.printLine("stopped");
    } finally {
      stopped.complete(true);
    }
  }

  private void repeat(StoreFollower follower) throws InterruptedException {
    String shown = "";
    do {
      String line = pass(follower);
      if (!line.equals(shown)) {
        report.printLine(line);
        shown = line;
      }
    } while (!stop.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS));
    report.printLine("stopped");
  }

  private String pass(StoreFollower follower) {
    try {
      StoreFollower.Lag lag = follower.catchUp(report::copied);
      return lag.failedTenants() == 0
          ? "lag: " + lag.events() + " events"
          : "lag: unknown; tenants that failed: " + lag.failedTenants();
    } catch (Refusal refusal) {
      return "lag: unknown; " + refusal.detail();
    }
  }

  private void advanced(TenantId tenant, int records) {
    if (stop.getCount() == 0) {
      throw new CancellationException();
    }
    report.progress().advanced(tenant, records);
  }
}
