package dev.tagyard.postgres;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.BlockLog;
import dev.tagyard.port.EventBlock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** The log: the blocks in {@code store_events}, above a floor that is kept beside the head. */
final class PostgresEventLog extends BlockLog {
  private static final int MAX_PAGE = 5_000;
  private static final int DROPPED_AT_ONCE = 2_000;

  private final Pools pools;
  private final Statements statements;
  private final Consumer<Consumer<TenantId>> subscriptions;

  PostgresEventLog(Pools pools, Statements statements, Consumer<Consumer<TenantId>> subscriptions) {
    this.pools = pools;
    this.statements = statements;
    this.subscriptions = subscriptions;
  }

  @Override
  protected CompletableFuture<Blocks> blocks(TenantId tenant, long after, long through, int limit) {
    long end = after + Math.min(through - after, MAX_PAGE);
    return pools
        .read(
            statements.of(Sql.BLOCKS, tenant.value(), after, end, limit),
            Math.min(limit, MAX_PAGE),
            Function.identity())
        .thenApply(PostgresEventLog::blocksOf);
  }

  @Override
  protected CompletableFuture<Boolean> swapBlock(
      TenantId tenant, EventBlock expected, EventBlock next) {
    return pools.attempt(
        statements.of(
            Sql.SWAP_BLOCK, tenant.value(), expected.last(), expected.bytes(), next.bytes()));
  }

  /** Blocks are deleted after the floor is raised, so that commits do not wait for that. */
  @Override
  protected CompletableFuture<Void> dropBlocks(TenantId tenant, long through) {
    return pools
        .write(statements.of(Sql.RAISE_FLOOR, tenant.value(), through))
        .thenCompose(unused -> dropBelowFloor(tenant));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    subscriptions.accept(listener);
  }

  private CompletableFuture<Void> dropBelowFloor(TenantId tenant) {
    return pools
        .attempt(
            statements
                .of(Sql.DROP_BLOCKS, tenant.value(), DROPPED_AT_ONCE)
                .touching(DROPPED_AT_ONCE))
        .thenCompose(foundAny -> foundAny ? dropBelowFloor(tenant) : CompletableFuture.allOf());
  }

  private static Blocks blocksOf(List<Row> rows) {
    return new Blocks(
        rows.isEmpty() ? 0 : rows.get(0).number("floor"),
        rows.stream()
            .filter(row -> row.getOrNull("last", Long.class) != null)
            .map(row -> new EventBlock(row.number("last"), row.get("block", byte[].class)))
            .toList());
  }
}
