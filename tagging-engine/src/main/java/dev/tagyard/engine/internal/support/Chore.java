package dev.tagyard.engine.internal.support;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.internal.support.async.Loops;
import dev.tagyard.port.DueHint;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The kinds of background work that a tenant can be due for. Their spellings are stored. */
public enum Chore {
  TRANSITIONS,
  JOBS,
  DELIVERY,
  TRIM,
  /** Puts schedules right after a clock that ran ahead was corrected. */
  CLOCK,
  /** Finishes an erasure whose job was never recorded. */
  ERASE;

  /** Notes that the chore will be due. Call it just before the commit that makes the work. */
  public CompletableFuture<Void> mark(Node node, TenantId tenant, Instant at) {
    return node.repository().markDue(new DueHint(tenant, Words.of(this), at, node.newId()));
  }

  /**
   * Has every recurring chore of a tenant looked at now. For a restored tenant, call it just before
   * the commit that opens it.
   */
  public static CompletableFuture<Void> markAll(Node node, TenantId tenant) {
    return Loops.all(
            Stream.of(TRANSITIONS, JOBS, DELIVERY, TRIM)
                .map(chore -> chore.mark(node, tenant, node.now()))
                .toList())
        .thenAccept(unused -> {});
  }
}
