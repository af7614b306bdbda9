package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One tenant's index, from the start of its build until it is evicted. */
final class Resident {
  private static final System.Logger LOG = System.getLogger(Resident.class.getName());

  private final Executor workers;

  private final TenantId tenant;
  private final Residents residents;
  private final Replica replica;
  private final Turnstile turnstile;
  private volatile boolean built;

  Resident(
      TagRepository repository,
      LogReader log,
      Executor workers,
      TenantId tenant,
      Residents residents,
      OwnCommits ownCommits) {
    this.workers = workers;

    this.tenant = tenant;
    this.residents = residents;
    this.replica =
        new Replica(
            repository, log, workers, tenant, ownCommits, bytes -> residents.resize(this, bytes));
    this.turnstile = new Turnstile(replica, workers, this::abandon);
  }

  TenantId tenant() {
    return tenant;
  }

  /** Completes when the build has ended, well or not. */
  CompletableFuture<Void> build(Head head) {
    return Futures.started(() -> replica.build(head))
        .thenRun(
            () -> {
              built = true;
              turnstile.open();
            })
        .exceptionally(
            failure -> {
              abandon(failure);
              return null;
            });
  }

  boolean isBuilt() {
    return built;
  }

  Replica replica() {
    return replica;
  }

  /** As {@link Turnstile#reach}. */
  CompletableFuture<Boolean> reach(Head head) {
    return turnstile.reach(head);
  }

  /** Turns away the questions that are waiting, on a worker: the caller may hold a lock. */
  void close() {
    workers.execute(turnstile::close);
  }

  private void abandon(Throwable failure) {
    Throwable cause = Failures.translate(failure);
    boolean expected =
        cause instanceof Abandoned
            || (cause instanceof Refusal refusal && refusal.code() == Code.STORE_UNAVAILABLE);
    if (!expected) {
      LOG.log(System.Logger.Level.ERROR, "The index of tenant " + tenant + " failed", cause);
      residents.bar(tenant, "the index failed, and the log says why");
    }
    residents.remove(this);
    turnstile.close();
  }
}
