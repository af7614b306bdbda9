package dev.tagyard.bench.part;

import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.Subscribers;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Site;
import dev.tagyard.bench.rig.Vitals;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/** Many live streams on one tenant, in a small heap. */
final class LiveStreams {
  private static final int HEAP_MB = 512;
  private static final int WRITERS = 8;

  /** Streams keep up if their events are less than this late. */
  private static final int LATE_MILLIS = 1_000;

  private LiveStreams() {}

  static void measure(Run run) {
    try (Site site = run.rig().emptySite();
        Node node = site.node(HEAP_MB)) {
      measure(run, node, run.settings().samples(100), 200);
      measure(run, node, run.settings().samples(1_000), 20);
    }
  }

  /** Returns how many writes were made. */
  private static long publish(
      Node node, int eventsASecond, IntFunction<Request> write, Duration time) {
    try (var writes = new Trickle(node.port(), WRITERS, eventsASecond, write)) {
      Trickle.sleep(time);
      return writes.stop().count();
    }
  }

  private static void measure(Run run, Node node, int streams, int eventsASecond) {
    var tenant = new TenantRequests("streams-" + eventsASecond);
    var entities = new AtomicLong();
    IntFunction<Request> write =
        turn -> tenant.apply(entities.incrementAndGet(), List.of("news"), "ann");
    node.call(write.apply(0));
    try (var subscribers = new Subscribers(node.port(), tenant, node.head(tenant), streams);
        Vitals vitals = node.vitals()) {
      publish(node, eventsASecond, write, run.settings().window());
      subscribers.awaitEvent(node.head(tenant));
      Duration time = run.settings().longWindow();
      double rate = publish(node, eventsASecond, write, time) * 1000.0 / time.toMillis();
      Timings delays = subscribers.awaitEvent(node.head(tenant));

      Goals goals = run.report().goals(Expiry.HEADING);
      String row =
          run.store()
              + ": "
              + Figures.exact(streams)
              + " streams at "
              + eventsASecond
              + " events a second, ";
      goals.judgeRatio(row + "events written a second", rate, eventsASecond, Goal.atLeast(0.95));
      goals.judge(row + "p99 delay in ms", delays.p99(), Goal.under(LATE_MILLIS));
      goals.note(
          row + "MB in use of a " + HEAP_MB + " MB heap", Figures.number(vitals.liveHeapMb()));
    }
  }
}
