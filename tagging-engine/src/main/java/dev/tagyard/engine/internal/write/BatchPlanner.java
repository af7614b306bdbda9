package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Does everything before a commit is sent: reserves memory, has {@link BatchDecider} load and
 * decide as many commands as fit, and builds the commit. It writes nothing.
 */
public final class BatchPlanner {
  private static final System.Logger LOG = System.getLogger(BatchPlanner.class.getName());
  private static final Duration MEMORY_TIMEOUT = Duration.ofSeconds(20);

  /**
   * The commands to decide on a head.
   *
   * @param records the most records and events that they may write
   * @param earlier the commit that will make that head, if it is still in flight
   */
  record Request(
      TenantId tenant,
      Head head,
      List<? extends PendingCommand<?>> commands,
      int records,
      @Nullable InFlight earlier) {
    Request firstOnly() {
      return new Request(tenant, head, commands.subList(0, 1), records, earlier);
    }

    /** Nothing may be cached under a version that the store has yet to reach. */
    Head storedHead() {
      return earlier == null ? head : earlier.commit().base();
    }
  }

  private record Decided(
      CommitBuilder builder, List<Runnable> replies, BatchMemory memory, BatchCounts counts) {}

  private final CountCache countCache = new CountCache();

  private final Loader.Sources sources;
  private final MemoryBudget budget;
  private final Catalogs catalogs;
  private final NodeClock clock;
  private final Ids ids;
  private final Executor workers;
  private final Executor ruleWorkers;

  /** Tenants with rules are decided on {@code ruleWorkers}, since a rule may run for long. */
  public BatchPlanner(
      Loader.Sources sources,
      MemoryBudget budget,
      Catalogs catalogs,
      NodeClock clock,
      Ids ids,
      Executor workers,
      Executor ruleWorkers) {
    this.sources = sources;
    this.budget = budget;
    this.catalogs = catalogs;
    this.clock = clock;
    this.ids = ids;
    this.workers = workers;
    this.ruleWorkers = ruleWorkers;
  }

  /** {@code beforeCommit} sees the builder if there is anything to commit. */
  CompletableFuture<PreparedBatch> prepare(Request request, Consumer<CommitBuilder> beforeCommit) {
    return Futures.started(clock::requireInStep)
        .thenCompose(unused -> decide(request, 0))
        .thenCompose(
            decided ->
                completedFuture(decided)
                    .thenCompose(unused -> build(decided, beforeCommit))
                    .whenComplete(
                        (batch, failure) -> {
                          if (failure != null) {
                            decided.memory().release();
                          }
                        }));
  }

  /** Keeps what the next batch need not read again. */
  void committed(Commit commit) {
    countCache.advance(commit);
  }

  /** The replies of the commands that fit in one batch, which is then discarded. */
  CompletableFuture<List<Runnable>> dryRun(Request request) {
    return decide(request, 0)
        .thenApply(
            decided -> {
              decided.memory().release();
              return decided.replies();
            });
  }

  private static CompletableFuture<PreparedBatch> build(
      Decided decided, Consumer<CommitBuilder> beforeCommit) {
    Optional<Commit> commit = decided.builder().build();
    if (commit.isEmpty()) {
      return completedFuture(prepared(decided, null));
    }
    beforeCommit.accept(decided.builder());
    return decided.counts().addTo(commit.get()).thenApply(counted -> prepared(decided, counted));
  }

  private static PreparedBatch prepared(Decided decided, @Nullable Commit commit) {
    CommitBuilder builder = decided.builder();
    return new PreparedBatch(
        builder.base(), commit, builder.hints(), decided.replies(), decided.memory()::release);
  }

  /** The result holds memory, which the caller releases. */
  private CompletableFuture<Decided> decide(Request request, long bytesFirst) {
    Reservation reservation = budget.open(request.tenant(), MemoryBudget.Use.COMMITS);
    return reservation
        .await(bytesFirst, MEMORY_TIMEOUT)
        .thenCompose(unused -> catalogs.at(request.tenant(), request.storedHead()))
        .thenCompose(catalog -> fill(request, catalog, new BatchMemory(reservation)))
        .thenCompose(decided -> retryIfOutOfMemory(request, decided))
        .whenComplete(
            (decided, failure) -> {
              if (failure != null) {
                reservation.close();
              }
            });
  }

  private CompletableFuture<Decided> fill(Request request, Catalog catalog, BatchMemory memory) {
    var limits = BatchLimits.of(request.records(), budget);
    var counts = new BatchCounts(sources.repository(), countCache, request);
    var loader = new Loader(sources, request, catalog, counts, memory, limits.partSize());
    var builder = new CommitBuilder(loader, request.head(), catalog, clock, ids);
    return new BatchDecider(loader, builder, memory, limits, request.commands())
        .decide(loader.rules().isEmpty() ? workers : ruleWorkers)
        .thenApply(replies -> new Decided(builder, replies, memory, counts));
  }

  /**
   * If not even the first command fitted, waits for the memory that it needs and decides it alone.
   * A command that can never fit is divided, or refused. Waiting while holding memory could
   * deadlock, so all is released first.
   */
  private CompletableFuture<Decided> retryIfOutOfMemory(Request request, Decided decided) {
    long needed = decided.memory().needed();
    if (needed == 0 || !decided.replies().isEmpty() || decided.builder().draft().savepoint() > 0) {
      return completedFuture(decided);
    }
    if (request.earlier() != null) {
      throw Code.OVERLOADED.refusal("there is no memory for a batch beside the one in flight");
    }
    long spare = budget.reservationLimit() - needed;
    boolean neverFits = request.commands().size() == 1 && spare < 0;
    if (neverFits && !request.commands().get(0).divide()) {
      return completedFuture(refuse(request, decided));
    }
    decided.memory().release();
    // With a margin, since the command may turn out to need more.
    return decide(
        request.firstOnly(), neverFits ? 0 : needed + Math.min(needed, Math.max(0, spare)) / 2);
  }

  /** Background work has no caller to tell, so the refusal is logged too. */
  private Decided refuse(Request request, Decided decided) {
    Refusal refusal =
        Code.LIMIT_EXCEEDED.refusal(
            "this write takes more than the %d MiB of memory that the node gives one; first remove the taggings that it would remove, without If-Match, or give the node a larger heap",
            budget.reservationLimit() >> 20);
    LOG.log(
        System.Logger.Level.WARNING,
        "a write of tenant {0} was refused: {1}",
        request.tenant(),
        refusal.detail());
    return new Decided(
        decided.builder(),
        List.of(() -> request.commands().get(0).fail(refusal)),
        decided.memory(),
        decided.counts());
  }
}
