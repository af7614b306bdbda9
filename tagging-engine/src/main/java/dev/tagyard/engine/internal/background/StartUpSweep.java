package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;

/** Visits every tenant's head once after a node starts, to find work that has no hint. */
public final class StartUpSweep {
  private final TagRepository repository;
  private final NodeClock clock;
  private final BiFunction<TenantId, Head, CompletableFuture<Void>> visit;
  private final AtomicBoolean begun = new AtomicBoolean();

  public StartUpSweep(
      TagRepository repository,
      NodeClock clock,
      BiFunction<TenantId, Head, CompletableFuture<Void>> visit) {
    this.repository = repository;
    this.clock = clock;
    this.visit = visit;
  }

  /** Called at each poll, so that a sweep that failed is tried again. */
  public void runOnce() {
    if (begun.compareAndSet(false, true)) {
      Futures.started(clock::requireInStep)
          .thenCompose(
              unused ->
                  Pager.forEachTenant(
                      repository,
                      tenant ->
                          repository.head(tenant).thenCompose(head -> visit.apply(tenant, head))))
          .exceptionally(
              failure -> {
                begun.set(false);
                return null;
              });
    }
  }
}
