package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Meter;
import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.port.Commit;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Counts each call of a port as one request. */
final class MeteredStore extends ForwardingStore {
  private final Meter meter;

  MeteredStore(Store store, Meter meter) {
    super(store);
    this.meter = meter;
  }

  @Override
  protected <T> CompletableFuture<T> aroundRead(Supplier<CompletableFuture<T>> call) {
    return meter.count(call);
  }

  @Override
  protected <T> CompletableFuture<T> aroundWrite(Supplier<CompletableFuture<T>> call) {
    return meter.count(call);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(Commit commit) {
    return meter.count(() -> super.commit(commit));
  }
}
