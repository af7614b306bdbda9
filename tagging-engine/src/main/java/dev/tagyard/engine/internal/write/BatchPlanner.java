package dev.tagyard.engine.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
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

/**
 * Does everything before a commit is sent: reserves memory, has {@link BatchDecider} load and
 * decide as many commands as fit, and builds the commit. It writes nothing.
 */
public final class BatchPlanner {
  private static final System.Logger LOG = System.getLogger(BatchPlanner.class.getName());
  private static final Duration MEMORY_TIMEOUT = Duration.ofSeconds(20);

  /** The commands to decide on a head, and the most records and events that they may write. */
  record Request(
      TenantId tenant, Head head, List<? extends PendingCommand<?>> commands, int records) {
    Request firstOnly() {
      return new Request(tenant, head, commands.subList(0, 1), records);
    }
  }

  private record Decided(CommitBuilder builder, List<Runnable> replies, BatchMemory memory) {}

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
    return decide(request, 0)
        .thenApply(decided -> build(decided, beforeCommit))
        .thenCompose(this::withCounts);
  }

  private CompletableFuture<PreparedBatch> withCounts(PreparedBatch batch) {
    Commit commit = batch.commit();
    if (commit == null) {
      return completedFuture(batch);
    }
    return sources
        .repository()
        .withCounts(commit.tenant(), commit.changes())
        .whenComplete(
            (changes, failure) -> {
              if (failure != null) {
                batch.releaseMemory().run();
              }
            })
        .thenApply(
            changes ->
                new PreparedBatch(
                    batch.base(),
                    new Commit(
                        commit.tenant(), commit.base(), commit.next(), changes, commit.events()),
                    batch.hints(),
                    batch.replies(),
                    batch.releaseMemory()));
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

  private static PreparedBatch build(Decided decided, Consumer<CommitBuilder> beforeCommit) {
    CommitBuilder builder = decided.builder();
    try {
      Optional<Commit> commit = builder.build();
      commit.ifPresent(unused -> beforeCommit.accept(builder));
      return new PreparedBatch(
          builder.base(),
          commit.orElse(null),
          builder.hints(),
          decided.replies(),
          decided.memory()::release);
    } catch (RuntimeException | Error e) {
      decided.memory().release();
      throw e;
    }
  }

  /** The result holds memory, which the caller releases. */
  private CompletableFuture<Decided> decide(Request request, long bytesFirst) {
    Reservation reservation = budget.open(request.tenant(), MemoryBudget.Use.COMMITS);
    return reservation
        .await(bytesFirst, MEMORY_TIMEOUT)
        .thenCompose(unused -> catalogs.at(request.tenant(), request.head()))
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
    var loader =
        new Loader(sources, request.tenant(), request.head(), catalog, memory, limits.partSize());
    var builder = new CommitBuilder(loader, request.head(), catalog, clock, ids);
    return new BatchDecider(loader, builder, memory, limits, request.commands())
        .decide(loader.rules().isEmpty() ? workers : ruleWorkers)
        .thenApply(replies -> new Decided(builder, replies, memory));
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
        decided.memory());
  }
}
