package dev.tagyard.faults.load;

import static java.util.Objects.requireNonNull;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Calls;
import dev.tagyard.faults.history.Deliveries;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Write;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Clients that share a few tenants, each of which has a webhook. */
public final class Traffic {
  private static final List<String> TENANTS = List.of("north", "south", "west");

  private final Map<String, Calls> calls =
      TENANTS.stream().collect(Collectors.toMap(tenant -> tenant, tenant -> Calls.none()));
  private final AtomicLong operations = new AtomicLong();
  private final Api api;
  private final Receiver receiver;
  private volatile boolean stopped;

  public Traffic(Api api, Receiver receiver) {
    this.api = api;
    this.receiver = receiver;
  }

  /** Creates the tags and the webhooks. */
  public void prepare() {
    for (String tenant : TENANTS) {
      var fixture = new Fixture(api, tenant);
      fixture.createTags();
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

  /** The writes sent, and the reads and searches answered. */
  public long operations() {
    return operations.get();
  }

  public void stop() {
    stopped = true;
  }

  /** Waits for the last ends and deliveries, and judges each tenant. */
  public void judge(Findings findings, Figures figures) {
    calls.forEach(
        (tenant, told) -> {
          var survey = new Survey(api, tenant);
          Waits.until(() -> !survey.hasEndsToCome());
          Waits.until(() -> !survey.hasDeliveriesToCome());
          Remains remains = survey.remains();
          Deliveries deliveries = receiver.deliveries(tenant);
          Judge judge =
              new Judge(tenant, remains, findings).feed().calls(told).deliveries(deliveries);
          for (Write write : told.writes()) {
            figures.add(
                switch (write.outcome()) {
                  case ACKNOWLEDGED -> "writes acknowledged";
                  case REFUSED -> "writes refused";
                  case UNKNOWN ->
                      judge.landed(write) ? "writes in doubt, present" : "writes in doubt, absent";
                },
                1);
          }
          figures.add("reads", told.reads().size());
          figures.add("searches", told.searches().size());
          figures.add("events", remains.feed().size());
          figures.add("ends", remains.feed().stream().filter(Event::isAnEnd).count());
          figures.add("deliveries", deliveries.eventIds().size());
          figures.add("deliveries repeated", deliveries.repeats());
        });
  }
}
