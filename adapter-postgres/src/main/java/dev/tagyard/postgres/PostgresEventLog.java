package dev.tagyard.postgres;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.LogPage;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** The log: the table {@code events}, above a floor that is kept beside the head. */
final class PostgresEventLog implements EventPublisher {
  private static final int MAX_PAGE = 5_000;
  private static final int DROPPED_AT_ONCE = 10_000;

  /** One snapshot holds the floor and the events. With no event, one row holds just the floor. */
  private static final String READ =
      """
      SELECT t.trimmed_through, e.* FROM tenants t LEFT JOIN LATERAL (
        SELECT * FROM events WHERE tenant = $1 AND sequence > greatest($2, t.trimmed_through)
        ORDER BY sequence LIMIT $3) e ON true
      WHERE t.tenant = $1""";

  private static final String RAISE_FLOOR =
      """
      UPDATE tenants SET trimmed_through = least($2, sequence)
      WHERE tenant = $1 AND trimmed_through < $2""";

  /** Apart from raising the floor, so that commits do not wait for it. */
  private static final String DROP_SOME =
      """
      DELETE FROM events WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM events
        WHERE tenant = $1 AND sequence <= (SELECT trimmed_through FROM tenants WHERE tenant = $1)
        ORDER BY sequence LIMIT $2))""";

  private final Lanes lanes;
  private final Consumer<Consumer<TenantId>> subscriptions;

  PostgresEventLog(Lanes lanes, Consumer<Consumer<TenantId>> subscriptions) {
    this.lanes = lanes;
    this.subscriptions = subscriptions;
  }

  @Override
  public CompletableFuture<LogPage> read(TenantId tenant, long after, int limit) {
    int size = Math.min(limit, MAX_PAGE);
    return lanes
        .read(Statement.of(READ, tenant.value(), after, (long) size), size, Function.identity())
        .thenApply(PostgresEventLog::page);
  }

  @Override
  public CompletableFuture<Void> trim(TenantId tenant, long through) {
    return lanes
        .write(Statement.of(RAISE_FLOOR, tenant.value(), through))
        .thenCompose(rows -> dropBelowFloor(tenant));
  }

  @Override
  public void onGrowth(Consumer<TenantId> listener) {
    subscriptions.accept(listener);
  }

  private CompletableFuture<Void> dropBelowFloor(TenantId tenant) {
    return lanes
        .write(
            Statement.of(DROP_SOME, tenant.value(), (long) DROPPED_AT_ONCE)
                .touching(DROPPED_AT_ONCE))
        .thenCompose(
            dropped ->
                dropped < DROPPED_AT_ONCE ? CompletableFuture.allOf() : dropBelowFloor(tenant));
  }

  private static LogPage page(List<Row> rows) {
    return new LogPage(
        rows.isEmpty() ? 0 : rows.get(0).getLong("trimmed_through"),
        rows.stream()
            .filter(row -> row.getLong("sequence") != null)
            .map(TenantRows::event)
            .toList());
  }
}
