package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The life cycle of one tenant's index, from the start of its build until it is evicted. */
final class IndexEntry {
  private static final System.Logger LOG = System.getLogger(IndexEntry.class.getName());

  private final Workers workers;

  private final TenantId tenant;
  private final IndexCache cache;
  private final LiveIndex index;
  private final CatchUpGate gate;
  private final CompletableFuture<Void> needed = new CompletableFuture<>();
  private final AtomicReference<Head> latest = new AtomicReference<>(Head.EMPTY);
  private volatile boolean built;
  private @Nullable CompletableFuture<Boolean> timed;

  // Owned by the cache, and guarded by its lock.
  Instant usedAt = Instant.EPOCH;
  long bytes;

  IndexEntry(
      LogReader log,
      Workers workers,
      TenantId tenant,
      IndexCache cache,
      LocalCommits localCommits) {
    this.workers = workers;

    this.tenant = tenant;
    this.cache = cache;
    this.index =
        new LiveIndex(log, workers, tenant, localCommits, size -> cache.resize(this, size));
    this.gate = new CatchUpGate(index::isAt, this::catchUp, workers);
  }

  TenantId tenant() {
    return tenant;
  }

  /**
   * Builds the index after {@code turn}, or as soon as a question waits for it. Completes when the
   * build has ended, whether or not it succeeded.
   */
  CompletableFuture<Void> build(IndexBuild build, Head head, CompletableFuture<Void> turn) {
    notice(head);
    return CompletableFuture.anyOf(turn, needed)
        .thenComposeAsync(unused -> build.run(head), workers)
        .exceptionally(this::failed)
        .thenAccept(
            valid -> {
              if (valid) {
                built = true;
                gate.open();
              } else {
                discard();
              }
            });
  }

  boolean isBuilt() {
    return built;
  }

  LiveIndex index() {
    return index;
  }

  /** As {@link CatchUpGate#awaitHead}. */
  CompletableFuture<Boolean> awaitHead(Head head) {
    notice(head);
    needed.complete(null);
    return gate.awaitHead(head);
  }

  /**
   * As {@link #awaitHead}, for a question that needs the applied times. The first one loads them,
   * if they fit.
   */
  CompletableFuture<Boolean> awaitTimes(Head head, TimeLoad load) {
    return awaitHead(head)
        .thenComposeAsync(
            reached ->
                reached && cache.makeRoom(this, index.read(TenantIndex::bytesWithTimes))
                    ? loadTimes(load)
                    : completedFuture(false),
            workers::runOnWorker);
  }

  private synchronized CompletableFuture<Boolean> loadTimes(TimeLoad load) {
    if (timed == null || (timed.isDone() && !timed.join())) {
      timed =
          completedFuture(load)
              .thenComposeAsync(TimeLoad::run, workers)
              .thenCompose(this::awaitHead)
              .thenApply(reached -> reached && index.isValid())
              .exceptionally(this::failed);
    }
    return timed;
  }

  /** Records a head that this node has read or written. */
  void notice(Head head) {
    latest.updateAndGet(known -> head.sequence() >= known.sequence() ? head : known);
  }

  /** The latest head that this node knows, if the index can reach it without the store. */
  Optional<Head> expectedHead() {
    return Optional.ofNullable(latest.get())
        .filter(head -> built && head.phase() == Head.Phase.OPEN && index.isLinkedTo(head));
  }

  /**
   * Releases the waiting questions unanswered. It does so on a worker: the caller may hold a lock.
   */
  void close() {
    workers.execute(gate::close);
  }

  private CompletableFuture<Boolean> catchUp(Head head) {
    return Futures.started(() -> index.catchUp(head))
        .handle(
            (valid, failure) -> {
              if (failure != null && isOutage(failure)) {
                return false; // The index is still valid at its last step.
              }
              boolean reached = failure == null ? valid : failed(failure);
              if (!reached) {
                discard();
              }
              return reached;
            });
  }

  /** Logs a failure, unless the store is down or its log was trimmed or replaced. Returns false. */
  private boolean failed(Throwable failure) {
    if (!isOutage(failure) && !LogReader.isExpiry(failure)) {
      LOG.log(
          System.Logger.Level.ERROR,
          "The index of tenant " + tenant + " failed",
          Failures.translate(failure));
      cache.block(tenant, "the index failed, and the log says why");
    }
    return false;
  }

  private static boolean isOutage(Throwable failure) {
    return Failures.translate(failure) instanceof Refusal refusal
        && refusal.code() == Code.STORE_UNAVAILABLE;
  }

  private void discard() {
    cache.remove(this);
    gate.close();
  }
}
