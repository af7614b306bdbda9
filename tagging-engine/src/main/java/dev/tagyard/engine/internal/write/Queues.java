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

/** The commands that wait for each busy tenant, bounded by weight. An idle tenant has no queue. */
final class Queues {
  private static final long TENANT_WEIGHT = 50_000;

  /** Past this in all, only tenants with next to nothing waiting are let in. */
  private static final long CROWDED_WEIGHT = 2 * TENANT_WEIGHT;

  private static final long LIGHT_WEIGHT = 500;
  private static final long FULL_WEIGHT = 2 * CROWDED_WEIGHT;

  private final Map<TenantId, Line> lines = new HashMap<>();
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private long weight;
  private boolean closed;

  private static final class Line {
    private final Deque<Pending<?>> commands = new ArrayDeque<>();
    private long weight;
  }

  /** Queues all of the commands or none. Returns true if the tenant was idle, and needs a turn. */
  synchronized boolean add(TenantId tenant, List<? extends Pending<?>> commands) {
    if (closed) {
      throw Failures.unavailable("Tagyard is stopping");
    }
    Line line = lines.get(tenant);
    long own = line == null ? 0 : line.weight;
    long added = weightOf(commands);
    if (own >= TENANT_WEIGHT
        || weight >= FULL_WEIGHT
        || (weight >= CROWDED_WEIGHT && own + added > LIGHT_WEIGHT)) {
      throw Code.OVERLOADED.refusal(
          "too many writes are waiting for tenant '%s'; nothing was written, so slow down and try again",
          tenant);
    }
    Line open = lines.computeIfAbsent(tenant, unused -> new Line());
    open.commands.addAll(commands);
    open.weight += added;
    weight += added;
    return line == null;
  }

  /**
   * The first commands, up to a weight and a count, or the first by itself if it runs alone. They
   * stay.
   */
  synchronized List<Pending<?>> peek(TenantId tenant, int budget, int count) {
    List<Pending<?>> taken = new ArrayList<>();
    int room = budget;
    for (Pending<?> pending : line(tenant).commands) {
      room -= pending.command().weight();
      if (!taken.isEmpty()
          && (room < 0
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
  synchronized List<Pending<?>> remove(TenantId tenant, int count) {
    Line line = line(tenant);
    List<Pending<?>> removed = new ArrayList<>();
    while (removed.size() < count && !line.commands.isEmpty()) {
      removed.add(line.commands.remove());
    }
    long freed = weightOf(removed);
    line.weight -= freed;
    weight -= freed;
    return removed;
  }

  /** Ends the tenant's busy spell, and returns true, if nothing waits. */
  synchronized boolean retire(TenantId tenant) {
    if (!line(tenant).commands.isEmpty()) {
      return false;
    }
    lines.remove(tenant);
    signalIfDrained();
    return true;
  }

  synchronized long weight() {
    return weight;
  }

  /** Takes no more, and completes once nothing waits. */
  synchronized CompletableFuture<Void> close() {
    closed = true;
    signalIfDrained();
    return drained;
  }

  private void signalIfDrained() {
    if (closed && lines.isEmpty()) {
      drained.complete(null);
    }
  }

  private Line line(TenantId tenant) {
    return requireNonNull(lines.get(tenant));
  }

  private static long weightOf(List<? extends Pending<?>> commands) {
    return commands.stream().mapToLong(pending -> pending.command().weight()).sum();
  }
}
