package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.FormatSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.postgresql.core.BaseConnection;

/** The store on a host's pool. */
class DataSourceTest {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final String STATE =
      """
      SELECT concat_ws(' ', pg_backend_pid(),
        (SELECT count(*) FROM pg_listening_channels()),
        (SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'),
        (SELECT string_agg(name || '=' || setting, ',' ORDER BY name) FROM pg_settings
          WHERE name NOT LIKE 'plpgsql.%'))""";

  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final String schema = PostgresUrl.parse(sandbox.url()).address().schema();
  private final Admin admin = new Admin(sandbox.url());
  private final HikariDataSource pool = HostsPool.of(sandbox.url(), 10);

  @AfterEach
  void removeSandbox() {
    pool.close();
    admin.close();
    sandbox.close();
  }

  @Test
  void aConnectionGoesBackAsItCameAfterAFailedMigrationAWholeOneAndWrites() throws Exception {
    var formats = new FormatTest();
    formats.load(formats.sampleOf(1), sandbox);
    try (Connection only = pool.getConnection()) {
      String before = stateOf(only);
      List<String> returned = new CopyOnWriteArrayList<>();
      DataSource plain = lending(only, returned);

      admin.run("CREATE VIEW mine AS SELECT * FROM taggings");
      assertRefused(() -> PostgresStore.open(plain, schema), "view mine");
      admin.run("DROP VIEW mine");
      try (Store store = PostgresStore.open(plain, schema)) {
        FormatSample.assertHeldBy(store);
        var tenant = new TestTenant(store, TenantId.of("new"));
        tenant.draft().oneOfEach(1).commit();
        tenant.assertStored();
      }

      assertThat(returned).hasSizeGreaterThan(10).containsOnly(before);
    }
  }

  @Test
  void ofTwoCommitsThatRaceOneConflictsAndTheOtherIsCommittedForAll() {
    try (Store store = open(LONG);
        Store other = sandbox.open()) {
      var tenant = new TestTenant(store, ACME);
      tenant.draft().events(1).commit();

      admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");
      var first = store.repository().commit(tenant.draft().oneOfEach(1).build());
      var second = store.repository().commit(tenant.draft().oneOfEach(2).build());
      awaitBlocked(2);
      admin.run("COMMIT");

      assertThat(List.of(first.join(), second.join()))
          .containsExactlyInAnyOrder(CommitOutcome.COMMITTED, CommitOutcome.CONFLICT);
      assertThat(tenant.on(other).head().sequence()).isEqualTo(2);
    }
  }

  @Test
  void aCommitThatGetsNoConnectionIsUnavailableAndIsNotSentLater() throws Exception {
    pool.setMaximumPoolSize(1);
    sandbox.open().close();
    try (Store store = open(Duration.ofMillis(400))) {
      var tenant = new TestTenant(store, ACME);
      var commit = tenant.draft().events(1).build();

      try (Connection unused = pool.getConnection()) {
        assertThat(store.repository().commit(commit).join()).isEqualTo(CommitOutcome.UNAVAILABLE);
      }

      var head = await().atMost(LONG).ignoreExceptions().until(tenant::head, any -> true);
      assertThat(head.isEmpty()).isTrue();
    }
  }

  @Test
  void aFloodOfWritesBorrowsOnlyTheirShareAndIsRefusedBeyondTheQueue() {
    try (Store store = open(LONG)) {
      new TestTenant(store, ACME).draft().events(1).commit();
      admin.run("BEGIN; SELECT FROM store_tenants FOR UPDATE");

      List<? extends CompletableFuture<?>> calls =
          Stream.generate(() -> store.repository().swapClaim(ACME, null, null))
              .limit(ConnectionPool.MAX_WAITING + 100)
              .toList();

      assertThatThrownBy(calls.get(calls.size() - 1)::join).hasMessageContaining("already waiting");
      awaitBlocked(2);
      assertThat(store.repository().head(ACME).join().sequence()).isEqualTo(1);
      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isBetween(2, 3);
    }
    await().atMost(LONG).until(() -> pool.getHikariPoolMXBean().getActiveConnections() == 0);
  }

  @Test
  void wrongArgumentsAndThePoolsOwnFailureAreNamed() {
    assertRefused(() -> PostgresStore.open(pool, "a\"b"), "invalid schema");
    assertRefused(() -> PostgresStore.open(pool, schema, 3), "from 4 to 500");
    pool.setPassword("secret");
    assertRefused(() -> PostgresStore.open(pool, schema), "password authentication");
  }

  @Test
  void itOpensAndCanBeReflectedOnWithNoVertxOrNetty() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*\\bio.(vertx|netty)\\b.*")) {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      assertThatThrownBy(() -> loader.loadClass("io.vertx.core.Vertx"))
          .isInstanceOf(ClassNotFoundException.class);
      Class<?> store = loader.loadClass(PostgresStore.class.getName());
      assertThat(store.getDeclaredMethods()).isNotEmpty();
      assertThat(store.getDeclaredFields()).isNotEmpty();

      for (Object opened :
          List.of(
              store.getMethod("open", DataSource.class, String.class).invoke(null, pool, schema),
              store.getMethod("open", String.class).invoke(null, sandbox.url()))) {
        try (var closing = (AutoCloseable) opened) {
          var time = (CompletableFuture<?>) store.getMethod("time").invoke(closing);
          assertThat(time.join()).isNotEqualTo(Optional.empty());
        }
      }
    }
  }

  /** Of its five connections, two are for writes. */
  private Store open(Duration timeout) {
    return await()
        .pollDelay(Duration.ZERO)
        .atMost(LONG)
        .ignoreExceptions()
        .until(
            () -> PostgresStore.open(PostgresStore.borrowing(pool, schema, 5, timeout), 5),
            any -> true);
  }

  private void awaitBlocked(int sessions) {
    String blocked =
        """
        SELECT DISTINCT pid FROM pg_locks WHERE cardinality(pg_blocking_pids(pid)) > 0
          AND relation = 'store_tenants'::regclass""";
    await().atMost(LONG).until(() -> admin.column(blocked).size() == sessions);
  }

  /** A pool of one that resets nothing, and notes the state in which its connection comes back. */
  private static DataSource lending(Connection only, List<String> returned) {
    var free = new Semaphore(1);
    Connection lent =
        proxy(
            Connection.class,
            (self, method, arguments) -> {
              if (!method.getName().equals("close")) {
                return forward(method, only, arguments);
              }
              returned.add(stateOf(only));
              free.release();
              return null;
            });
    return proxy(
        DataSource.class,
        (self, method, arguments) -> {
          free.acquireUninterruptibly();
          return lent;
        });
  }

  private static String stateOf(Connection connection) throws SQLException {
    var transaction = connection.unwrap(BaseConnection.class).getTransactionState();
    try (var query = connection.createStatement();
        var state = query.executeQuery(STATE)) {
      state.next();
      return transaction + " " + connection.getAutoCommit() + " " + state.getString(1);
    } finally {
      connection.rollback();
    }
  }

  private static Object forward(Method method, Object target, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            DataSourceTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
