package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Makes batches within the node's memory, and waits for room when not even one command fits. */
final class Batches {
  private static final System.Logger LOG = System.getLogger(Batches.class.getName());
  private static final Duration ROOM_TIMEOUT = Duration.ofSeconds(20);

  /**
   * A batch whose decisions are made.
   *
   * @param replies for the commands that fitted, from the first on
   */
  record Decided(CommitBuilder batch, List<Runnable> replies) {}

  /** What to decide, on which head. */
  record Request(TenantId tenant, Head head, List<? extends Pending<?>> commands, int records) {
    Request firstAlone() {
      return new Request(tenant, head, commands.subList(0, 1), records);
    }
  }

  private final Node node;
  private final Catalogs catalogs;

  Batches(Node node, Catalogs catalogs) {
    this.node = node;
    this.catalogs = catalogs;
  }

  /** Decides as many commands as fit, and holds their memory until {@code use} is done. */
  <T> CompletableFuture<T> decide(Request request, Function<Decided, CompletableFuture<T>> use) {
    return decide(request, 0, use);
  }

  /** Waiting while it holds memory could deadlock, so a batch gives all up and starts again. */
  private <T> CompletableFuture<T> decide(
      Request request, long room, Function<Decided, CompletableFuture<T>> use) {
    Reservation reservation = node.memory().open(request.tenant(), MemoryBudget.Use.COMMITS);
    var memory = new BatchMemory(reservation);
    return reservation.during(
        held ->
            held.await(room, ROOM_TIMEOUT)
                .thenCompose(unused -> catalogs.at(request.tenant(), request.head()))
                .thenCompose(catalog -> fill(request, catalog, memory))
                .thenCompose(
                    decided -> {
                      if (!isStarved(decided, memory)) {
                        return use.apply(decided);
                      }
                      boolean neverFits =
                          request.commands().size() == 1
                              && memory.needed() > node.memory().reservationLimit();
                      if (neverFits && !request.commands().get(0).divide()) {
                        return use.apply(refused(request, decided.batch()));
                      }
                      held.close();
                      return decide(
                          request.firstAlone(), neverFits ? 0 : roomFor(memory.needed()), use);
                    }));
  }

  private CompletableFuture<Decided> fill(Request request, Catalog catalog, BatchMemory memory) {
    var batch = new CommitBuilder(node, request.tenant(), request.head(), catalog, memory);
    var limits = BatchLimits.of(request.records(), node.memory());
    return new BatchDecider(node, batch, memory, limits, request.commands())
        .decide()
        .thenApply(replies -> new Decided(batch, replies));
  }

  /** More than was lacking, since the command may need more again, but not all that there is. */
  private long roomFor(long needed) {
    return needed + Math.min(needed, Math.max(0, node.memory().reservationLimit() - needed)) / 2;
  }

  private static boolean isStarved(Decided decided, BatchMemory memory) {
    return memory.needed() > 0
        && decided.replies().isEmpty()
        && decided.batch().draft().savepoint() == 0;
  }

  /** Background work has no caller to tell, so this is logged too. */
  private Decided refused(Request request, CommitBuilder batch) {
    Refusal refusal =
        Code.LIMIT_EXCEEDED.refusal(
            "this write takes more than the %d MiB of memory that the node gives one; first remove the taggings that it would remove, without If-Match, or give the node a larger heap",
            node.memory().reservationLimit() >> 20);
    LOG.log(
        System.Logger.Level.WARNING,
        "a write of tenant {0} was refused: {1}",
        request.tenant(),
        refusal.detail());
    return new Decided(batch, List.of(() -> request.commands().get(0).fail(refusal)));
  }
}
