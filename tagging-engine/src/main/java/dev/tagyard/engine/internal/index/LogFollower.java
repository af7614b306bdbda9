package dev.tagyard.engine.internal.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.async.Loops;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An index's place in a tenant's log. Sequences come round again after a restore, an erasure or a
 * failover, so every read starts with the last event that was followed, and checks its id.
 */
final class LogFollower {
  private static final int STEP = 1_000;

  private final Node node;
  private final TenantId tenant;
  private final OwnCommits ownCommits;
  private volatile long sequence;
  private volatile @Nullable String version;

  /** Null if that event had been trimmed before it was looked for. */
  private @Nullable String lastId;

  LogFollower(Node node, TenantId tenant, OwnCommits ownCommits) {
    this.node = node;
    this.tenant = tenant;
    this.ownCommits = ownCommits;
  }

  CompletableFuture<Void> startAt(Head head) {
    sequence = head.sequence();
    version = head.version();
    return node.events()
        .read(tenant, Math.max(0, sequence - 1), 1)
        .thenAccept(
            page ->
                lastId =
                    page.events().stream()
                        .filter(event -> event.sequence() == sequence)
                        .map(Envelope::id)
                        .findFirst()
                        .orElse(null));
  }

  /** Whether it stands exactly at this head. */
  boolean isAt(Head head) {
    return head.version().equals(version);
  }

  long eventsBehind(Head head) {
    return head.sequence() - sequence;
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
    return Loops.until(
        () ->
            nextEvents(head)
                .thenApplyAsync(
                    events -> {
                      take(events, sink);
                      if (sequence == head.sequence()) {
                        version = head.version();
                      }
                      return sequence >= head.sequence();
                    },
                    node.workers()));
  }

  private CompletableFuture<List<Envelope>> nextEvents(Head head) {
    if (lastId == null || head.phase() != Head.Phase.OPEN) {
      throw lost();
    }
    int wanted = (int) Math.min(STEP, Math.max(0, eventsBehind(head)));
    return read(sequence, wanted + 1)
        .thenCompose(
            events -> {
              if (!events.get(0).id().equals(lastId)) {
                throw lost();
              }
              // A store may return fewer events than it has.
              return events.size() == 1 && wanted > 0
                  ? read(sequence + 1, wanted)
                  : completedFuture(events.subList(1, events.size()));
            });
  }

  private CompletableFuture<List<Envelope>> read(long first, int limit) {
    return node.events()
        .read(tenant, first - 1, limit)
        .thenApply(
            page -> {
              if (page.events().isEmpty() || page.events().get(0).sequence() != first) {
                throw lost();
              }
              return page.events();
            });
  }

  private void take(List<Envelope> events, Consumer<List<Envelope>> sink) {
    if (!events.isEmpty()) {
      version = null;
      sink.accept(events);
      Envelope last = events.get(events.size() - 1);
      sequence = last.sequence();
      lastId = last.id();
    }
  }

  private static Abandoned lost() {
    return new Abandoned("the log is no longer the one that the index followed");
  }
}
