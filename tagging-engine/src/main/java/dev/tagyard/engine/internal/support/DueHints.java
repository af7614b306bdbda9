package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Writes the hints by which any node finds the tenants that have background work. */
public final class DueHints {
  private final TagRepository repository;
  private final Ids ids;

  public DueHints(TagRepository repository, Ids ids) {
    this.repository = repository;
    this.ids = ids;
  }

  /** Records that a task will be due. Call it just before the commit that creates the work. */
  public CompletableFuture<Void> mark(BackgroundTask task, TenantId tenant, Instant at) {
    return repository.markDue(new DueHint(tenant, Words.of(task), at, ids.next()));
  }

  /** Marks every recurring task. For a restored tenant, call it before the commit that opens it. */
  public CompletableFuture<Void> markAll(TenantId tenant, Instant at) {
    return Futures.all(
            BackgroundTask.RECURRING.stream().map(task -> mark(task, tenant, at)).toList())
        .thenAccept(unused -> {});
  }
}
