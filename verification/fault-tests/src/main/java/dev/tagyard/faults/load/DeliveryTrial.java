package dev.tagyard.faults.load;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Judge;
import dev.tagyard.faults.cluster.Waits;

/** A webhook whose receiver takes half of its events, and then keeps its sender waiting. */
public final class DeliveryTrial implements Trial {
  private static final int EVENTS = 20;

  private final Api api;
  private final Receiver receiver;
  private final String tenant;

  public DeliveryTrial(Api api, Receiver receiver, String name) {
    this.api = api;
    this.receiver = receiver;
    this.tenant = "delivery-" + name;
  }

  /** Runs {@code harm} while a delivery is open, which the receiver then drops. */
  public void interruptWith(Runnable harm) {
    Receiver.Stall stall = receiver.stall(tenant, EVENTS / 2);
    try {
      var fixture = new Fixture(api, tenant);
      fixture.createWebhook(receiver);
      fixture.apply(Fixture.entities(EVENTS), Vocabulary.WATCHED_TAG, "ann");
      Waits.require("a delivery of " + tenant, stall.reached()::isDone);
      harm.run();
    } finally {
      stall.over().complete(null);
    }
  }

  @Override
  public void judge(Findings findings) {
    var survey = new Survey(api, tenant);
    Waits.until(() -> !survey.hasDeliveriesToCome());
    new Judge(tenant, survey.remains(), findings).feed().deliveries(receiver.deliveries(tenant));
  }
}
