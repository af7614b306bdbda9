package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import dev.tagyard.postgres.VertxPostgres;
import io.vertx.core.Vertx;

/**
 * The least that a fresh answer can cost: a route that does nothing, and a read of the tenant's
 * head through the port. Like a question, each is timed just after a write.
 */
public final class Floor implements AutoCloseable {
  private static final Request NOTHING = Request.get("/health/live");
  private static final TenantId TENANT = TenantId.of(TenantRequests.MAIN.name());

  private final Connection connection;
  private final Vertx vertx = Vertx.vertx();
  private final Store store;
  private final Timings route = new Timings();
  private final Timings headRead = new Timings();

  public Floor(Connection connection, String postgresUrl) {
    this.connection = connection;
    store = VertxPostgres.open(vertx, postgresUrl);
  }

  /** Cold code would raise the floor, and so flatter the questions. */
  public void warmUp(int calls) {
    for (int call = 0; call < calls; call++) {
      connection.call(NOTHING);
      sequence();
    }
  }

  /** One timed cycle of each, which leaves the data as it was. */
  public void measure() {
    var churn = new Churn(Question.firstPage(Filter.A_AND_B));
    var writer = new HttpSubject(connection);
    for (int step = 0; step < Churn.STEPS; step++) {
      churn.take(step, writer);
      route.time(() -> connection.call(NOTHING));
    }
    long before = sequence();
    for (int step = 0; step < Churn.STEPS; step++) {
      churn.take(step, writer);
      long start = System.nanoTime();
      long after = sequence();
      headRead.add(System.nanoTime() - start);
      Expect.that(after > before, "the head does not show the write");
      before = after;
    }
  }

  public Timings route() {
    return route;
  }

  public Timings headRead() {
    return headRead;
  }

  /** The sum of the two medians, in milliseconds. */
  public double millis() {
    return route.p50() + headRead.p50();
  }

  @Override
  public void close() {
    store.close();
    vertx.close().await();
  }

  private long sequence() {
    return store.repository().head(TENANT).join().sequence();
  }
}
