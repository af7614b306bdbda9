package dev.tagyard.engine.internal.write;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The commands that wait for each busy tenant, bounded by weight. An idle tenant has no queue. */
final class CommandQueues {
  private static final long TENANT_WEIGHT = 50_000;

  /** Above this total, only tenants with almost nothing queued are admitted. */
  private static final long BUSY_WEIGHT = 2 * TENANT_WEIGHT;

  private static final long LIGHT_WEIGHT = 500;
  private static final long FULL_WEIGHT = 2 * BUSY_WEIGHT;

  private final Map<TenantId, TenantQueue> queues = new HashMap<>();
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private long weight;
  private boolean closed;

  private static final class TenantQueue {
    private final Deque<PendingCommand<?>> commands = new ArrayDeque<>();
    private long weight;
    private @Nullable NextBatch awaited;
  }

  /**
   * A wait for the queue to reach a weight, and for the batch that then follows {@code skip}
   * commands.
   */
  private record NextBatch(
      long weight,
      int skip,
      int budget,
      int count,
      CompletableFuture<List<PendingCommand<?>>> commands) {}

  /** Queues all of the commands or none. Returns true if the tenant had no queue. */
  boolean add(TenantId tenant, List<? extends PendingCommand<?>> commands) {
    boolean first = append(tenant, commands);
    takeNextBatch(tenant).run();
    return first;
  }

  /**
   * As {@link #peek}, for the commands behind the first {@code sent}, once they weigh as much as
   * those do. Taking them sooner would make batches smaller, and each commit has a fixed cost. It
   * is empty if a command runs alone, and never completes if the first are removed before then.
   */
  CompletableFuture<List<PendingCommand<?>>> whenNextBatchWaits(
      TenantId tenant, int sent, int budget, int count) {
    var commands = new CompletableFuture<List<PendingCommand<?>>>();
    synchronized (this) {
      TenantQueue queue = queue(tenant);
      long sentWeight = weightOf(queue.commands.stream().limit(sent).toList());
      queue.awaited = new NextBatch(2 * sentWeight, sent, budget, count, commands);
    }
    takeNextBatch(tenant).run();
    return commands;
  }

  /** Returns what ends the wait, to be run outside the lock. */
  private synchronized Runnable takeNextBatch(TenantId tenant) {
    TenantQueue queue = queues.get(tenant);
    NextBatch next = queue == null ? null : queue.awaited;
    if (queue == null || next == null || queue.weight < next.weight()) {
      return () -> {};
    }
    queue.awaited = null;
    List<PendingCommand<?>> taken = peek(queue, next.skip(), next.budget(), next.count());
    boolean alone =
        queue.commands.element().command().isAlone()
            || taken.stream().anyMatch(pending -> pending.command().isAlone());
    return () -> next.commands().complete(alone ? List.of() : taken);
  }

  private synchronized boolean append(TenantId tenant, List<? extends PendingCommand<?>> commands) {
    if (closed) {
      throw Failures.unavailable("Tagyard is stopping");
    }
    TenantQueue queue = queues.get(tenant);
    long own = queue == null ? 0 : queue.weight;
    long added = weightOf(commands);
    if (own >= TENANT_WEIGHT
        || weight >= FULL_WEIGHT
        || (weight >= BUSY_WEIGHT && own + added > LIGHT_WEIGHT)) {
      throw Code.OVERLOADED.refusal(
          "too many writes are waiting for tenant '%s'; nothing was written, so slow down and try again",
          tenant);
    }
    TenantQueue open = queues.computeIfAbsent(tenant, unused -> new TenantQueue());
    open.commands.addAll(commands);
    open.weight += added;
    weight += added;
    return queue == null;
  }

  /** The first commands up to a weight and a count, or just one if it runs alone. Removes none. */
  synchronized List<PendingCommand<?>> peek(TenantId tenant, int budget, int count) {
    return peek(queue(tenant), 0, budget, count);
  }

  private static List<PendingCommand<?>> peek(TenantQueue queue, int skip, int budget, int count) {
    List<PendingCommand<?>> taken = new ArrayList<>();
    int remaining = budget;
    int skipped = 0;
    for (PendingCommand<?> pending : queue.commands) {
      if (skipped++ < skip) {
        continue;
      }
      remaining -= pending.command().weight();
      if (!taken.isEmpty()
          && (remaining < 0
              || taken.size() == count
              || pending.command().isAlone()
              || taken.get(0).command().isAlone())) {
        break;
      }
      taken.add(pending);
    }
    return taken;
  }

  /** Removes the first {@code count} commands, or all there are. */
  synchronized List<PendingCommand<?>> remove(TenantId tenant, int count) {
    TenantQueue queue = queue(tenant);
    List<PendingCommand<?>> removed = new ArrayList<>();
    while (removed.size() < count && !queue.commands.isEmpty()) {
      removed.add(queue.commands.remove());
    }
    queue.awaited = null;
    long freed = weightOf(removed);
    queue.weight -= freed;
    weight -= freed;
    return removed;
  }

  /** Removes the tenant's queue, and returns true, if it is empty. */
  synchronized boolean removeIfEmpty(TenantId tenant) {
    if (!queue(tenant).commands.isEmpty()) {
      return false;
    }
    queues.remove(tenant);
    signalIfDrained();
    return true;
  }

  synchronized long weight() {
    return weight;
  }

  /** Refuses new commands, and completes once all queues are empty. */
  synchronized CompletableFuture<Void> close() {
    closed = true;
    signalIfDrained();
    return drained;
  }

  private void signalIfDrained() {
    if (closed && queues.isEmpty()) {
      drained.complete(null);
    }
  }

  private TenantQueue queue(TenantId tenant) {
    return requireNonNull(queues.get(tenant));
  }

  private static long weightOf(List<? extends PendingCommand<?>> commands) {
    return commands.stream().mapToLong(pending -> pending.command().weight()).sum();
  }
}
