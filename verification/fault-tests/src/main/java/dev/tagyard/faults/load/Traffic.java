package dev.tagyard.faults.load;

import static java.util.Objects.requireNonNull;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Calls;
import dev.tagyard.faults.history.Deliveries;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.history.Read;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.View;
import dev.tagyard.faults.history.Write;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Clients that share a few tenants, each of which has a webhook and a live stream. */
public final class Traffic {
  private static final List<String> TENANTS = List.of("north", "south", "west");

  private final Map<String, Calls> calls =
      TENANTS.stream().collect(Collectors.toMap(tenant -> tenant, tenant -> Calls.none()));
  private final AtomicLong operations = new AtomicLong();
  private final Queue<Export> exports = new ConcurrentLinkedQueue<>();
  private final Map<String, StreamReader> streams;
  private final Api api;
  private final Receiver receiver;
  private volatile boolean stopped;

  public Traffic(Api api, Receiver receiver) {
    this.api = api;
    this.receiver = receiver;
    this.streams =
        TENANTS.stream()
            .collect(Collectors.toMap(tenant -> tenant, tenant -> new StreamReader(api, tenant)));
  }

  /** Creates the tags, the rules and the webhooks. */
  public void prepare() {
    for (String tenant : TENANTS) {
      var fixture = new Fixture(api, tenant);
      fixture.createTags();
      fixture.createGroupAndRule();
      fixture.createWebhook(receiver);
    }
  }

  /** A client, which calls until {@link #stop}. */
  public Runnable client(int number, SplittableRandom random) {
    var client = new Client("client" + number, api, random);
    return () -> {
      while (!stopped) {
        String tenant = TENANTS.get(random.nextInt(TENANTS.size()));
        if (client.call(tenant, requireNonNull(calls.get(tenant)))) {
          operations.incrementAndGet();
        }
      }
    };
  }

  /** The readers of the streams, which read until they are judged. */
  public List<Runnable> streamReaders() {
    return List.copyOf(streams.values());
  }

  /** Backs up one of the tenants, each in turn. */
  public void backUp(int number) {
    Export.take(api, TENANTS.get(number % TENANTS.size())).ifPresent(exports::add);
  }

  /** The writes sent, and the reads and searches answered. */
  public long operations() {
    return operations.get();
  }

  public void stop() {
    stopped = true;
  }

  /** Waits for the last ends and deliveries, and judges each tenant. */
  public void judge(Findings findings, Figures figures) {
    calls.forEach((tenant, told) -> judge(tenant, told, findings, figures));
  }

  private void judge(String tenant, Calls told, Findings findings, Figures figures) {
    var survey = new Survey(api, tenant);
    Waits.until(() -> !survey.hasEndsToCome());
    Waits.until(() -> !survey.hasDeliveriesToCome());
    figures.add("reads", told.reads().size());
    figures.add("searches", told.searches().size());

    // No event holds a state, so a last read of each entity shows whether one was lost.
    long began = System.nanoTime();
    Map<String, View> entities = survey.entities();
    var span = new Span(began, System.nanoTime());
    entities.forEach((entity, view) -> told.reads().add(new Read(entity, span, view)));

    Remains remains = survey.remains();
    Deliveries deliveries = receiver.deliveries(tenant);
    List<String> streamed = requireNonNull(streams.get(tenant)).finish(remains.feed().size());
    Judge judge =
        new Judge(tenant, remains, findings)
            .feed().calls(told).deliveries(deliveries).stream(streamed);
    for (Export export : exports) {
      if (export.tenant().equals(tenant)) {
        figures.add("backups restored", 1);
        judge.backup(export.restoreAs(api, "restored-" + figures.get("backups restored")), told);
      }
    }

    told.writes().forEach(write -> count(write, judge, figures));
    figures.add("events", remains.feed().size());
    figures.add("events streamed", streamed.size());
    figures.add("ends", remains.feed().stream().filter(Event::isAnEnd).count());
    figures.add("rule firings", remains.feed().stream().filter(Event::isByARule).count());
    figures.add("deliveries", deliveries.eventIds().size());
    figures.add("deliveries repeated", deliveries.repeats());
  }

  private static void count(Write write, Judge judge, Figures figures) {
    figures.add(
        switch (write.outcome()) {
          case ACKNOWLEDGED -> "writes acknowledged";
          case REFUSED -> "writes refused";
          case UNKNOWN ->
              judge.landed(write) ? "writes in doubt, present" : "writes in doubt, absent";
        },
        1);
    figures.add("writes repeated with their key", write.repeated() ? 1 : 0);
    if (write.intent().kind() == Write.Kind.STATE) {
      figures.add("writes of a state", 1);
    } else if (write.intent().tags().stream().anyMatch(Tagging::isGrouped)) {
      figures.add("writes of a grouped tag", 1);
    }
  }
}
