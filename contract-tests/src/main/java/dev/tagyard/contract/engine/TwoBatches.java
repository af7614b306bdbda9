package dev.tagyard.contract.engine;

import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchResult;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.StoreKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A node whose first batch is held in flight, while a second is loaded on top of it. */
final class TwoBatches extends ForwardingStore {
  private final FaultyStore faults;
  private final Tenant tenant;
  private final CompletableFuture<Void> secondLoaded = new CompletableFuture<>();

  private TwoBatches(FaultyStore faults, Nodes nodes) {
    super(faults);
    this.faults = faults;
    this.tenant = nodes.startOn(this, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
  }

  static TwoBatches on(Nodes nodes) {
    return new TwoBatches(new FaultyStore(nodes.openStore()), nodes);
  }

  FaultyStore faults() {
    return faults;
  }

  Tenant tenant() {
    return tenant;
  }

  /** Sends the first batch, which has Ann tag deal 1, and returns once it is held. */
  CompletableFuture<Entity> first(HeldCommit held) {
    var applied = tenant.apply(Deals.deal(1), Apply.tags("a").by("ann"));
    held.arrival().join();
    return applied;
  }

  /** Queues the operation on deals 1 and 2, and returns once the store has been read for them. */
  CompletableFuture<List<BatchResult>> second(Operation operation) {
    var results =
        tenant.batch(List.of(new BatchStep(operation, List.of(Deals.deal(1), Deals.deal(2)))));
    secondLoaded.join();
    return results;
  }

  @Override
  public CompletableFuture<Map<StoreKey, String>> get(
      TenantId owner, Keyspace keyspace, Set<StoreKey> keys) {
    return super.get(owner, keyspace, keys)
        .whenComplete(
            (found, failure) -> {
              if (keys.contains(StoreKey.of(Deals.deal(2)))) {
                secondLoaded.complete(null);
              }
            });
  }
}
