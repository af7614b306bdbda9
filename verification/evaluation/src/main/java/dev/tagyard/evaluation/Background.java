package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.Position;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows that no caller waits for: expiries, and events on their way to another node. */
final class Background {
  /** The taggings in the burst whose cost is counted. */
  static final int COUNTED_EXPIRIES = 50;

  private static final Duration LIFE = Duration.ofMinutes(1);

  /** Out of step with any store's polls, and longer than a wake-up is held back. */
  private static final Duration EVENT_GAP = Duration.ofMillis(23);

  private static final Apply PLAIN = Apply.tags("plain");

  private final Nodes nodes;
  private final Scale scale;

  Background(Nodes nodes, Scale scale) {
    this.nodes = nodes;
    this.scale = scale;
  }

  /** Makes a burst come due, and counts the read that settles it. */
  Cost costOfExpiries(Tenant tenant, Meter meter) {
    applyEnding(tenant, COUNTED_EXPIRIES);
    nodes.clock().advance(LIFE);
    var deals = IntStream.range(0, COUNTED_EXPIRIES).mapToObj(Workload::deal).toList();
    return meter.measure(() -> tenant.lookup(deals).join());
  }

  /** Counts the reading of one new event from the feed. */
  Cost costOfEvent(Tenant tenant, Meter meter, int number) {
    var head = tenant.events(EventQuery.from(Position.HEAD)).join().head();
    tenant.tags().create(TagEdit.named("event-" + number)).join();
    return meter.measure(() -> tenant.events(EventQuery.from(Position.after(head))).join());
  }

  /** From the instant that the taggings all end until the scheduler's event for each is heard. */
  Timing timeExpiries() {
    Tenant tenant = nodes.first().tenant("timed-expiries");
    applyEnding(tenant, scale.burst());
    var arrivals = new Arrivals(tenant, scale.burst());
    long start = System.nanoTime();
    nodes.clock().advance(LIFE);
    long[] delays = LongStream.of(arrivals.await()).map(at -> at - start).toArray();
    return Timing.of(delays, Timing.rate(delays.length, delays[delays.length - 1]));
  }

  /** From the start of an apply on one node until a subscriber on another hears of it. */
  Timing timeEvents() {
    Tenant writer = nodes.first().tenant("timed-events");
    Tenant reader = nodes.second().tenant("timed-events");
    writer.tags().create(TagEdit.named("plain")).join();

    var burst = new Arrivals(reader, scale.burst());
    long start = System.nanoTime();
    Timing.throughput(
        scale.burst(), Scale.CALLERS, number -> writer.apply(Workload.deal(number), PLAIN));
    double rate = Timing.rate(scale.burst(), burst.await()[scale.burst() - 1] - start);

    var singles = new Arrivals(reader, scale.events());
    long[] sent = new long[scale.events()];
    for (int i = 0; i < sent.length; i++) {
      LockSupport.parkNanos(EVENT_GAP.toNanos());
      sent[i] = System.nanoTime();
      writer.apply(Workload.deal(scale.burst() + i), PLAIN).join();
    }
    long[] heard = singles.await();
    return Timing.of(
        IntStream.range(0, sent.length).mapToLong(i -> heard[i] - sent[i]).toArray(), rate);
  }

  private static void applyEnding(Tenant tenant, int count) {
    Timing.throughput(
        count,
        Scale.CALLERS,
        number -> tenant.apply(Workload.deal(number), Apply.tags("brief").activeFor(LIFE)));
  }
}
