package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An index's place in a tenant's log. */
final class LogFollower {
  private static final int STEP = 1_000;

  private final LogReader log;
  private final Executor workers;

  private final TenantId tenant;
  private final OwnCommits ownCommits;

  private volatile Checkpoint position = Checkpoint.START;
  private volatile @Nullable String version;

  LogFollower(LogReader log, Executor workers, TenantId tenant, OwnCommits ownCommits) {
    this.log = log;
    this.workers = workers;

    this.tenant = tenant;
    this.ownCommits = ownCommits;
  }

  CompletableFuture<Void> startAt(Head head) {
    version = head.version();
    return orAbandon(log.checkpointAt(tenant, head.sequence())).thenAccept(at -> position = at);
  }

  /** Whether it stands exactly at this head. */
  boolean isAt(Head head) {
    return head.version().equals(version);
  }

  long eventsBehind(Head head) {
    return head.sequence() - position.sequence();
  }

  /**
   * Hands over the events up to the head, a step at a time. Calls are made on a worker, and must
   * not overlap.
   *
   * @return fails with {@link Abandoned} if the log is no longer the one that was followed
   */
  CompletableFuture<Void> advanceTo(Head head, Consumer<List<Envelope>> sink) {
    Optional<List<Envelope>> own = ownCommits.between(version, head);
    if (own.isPresent()) {
      take(own.get(), sink);
      version = head.version();
      return completedFuture(null);
    }
    return Futures.until(
        () ->
            nextEvents(head)
                .thenApplyAsync(
                    events -> {
                      take(events, sink);
                      if (eventsBehind(head) == 0) {
                        version = head.version();
                      }
                      return eventsBehind(head) <= 0;
                    },
                    workers));
  }

  private CompletableFuture<List<Envelope>> nextEvents(Head head) {
    // Without an event's own mark, nothing would show that the log had been replaced.
    if (Objects.equals(position.mark(), Checkpoint.START.mark())
        || head.phase() != Head.Phase.OPEN) {
      throw lost();
    }
    int wanted = (int) Math.min(STEP, Math.max(0, eventsBehind(head)));
    return orAbandon(
        wanted > 0
            ? log.envelopes(tenant, position, wanted)
            : log.verify(tenant, position).thenApply(same -> List.of()));
  }

  private static <T> CompletableFuture<T> orAbandon(CompletableFuture<T> read) {
    return read.exceptionallyCompose(
        failure -> failedFuture(LogReader.isExpiry(failure) ? lost() : failure));
  }

  private void take(List<Envelope> events, Consumer<List<Envelope>> sink) {
    if (!events.isEmpty()) {
      version = null;
      sink.accept(events);
      position = Envelopes.checkpoint(events.get(events.size() - 1));
    }
  }

  private static Abandoned lost() {
    return new Abandoned("the log is no longer the one that the index followed");
  }
}
