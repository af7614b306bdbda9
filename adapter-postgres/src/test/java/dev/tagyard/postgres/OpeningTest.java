package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.MovableAddress;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OpeningTest {
  private final Sandbox sandbox = PostgresFactory.shared().newSandbox();
  private final String url = sandbox.url();

  @AfterEach
  void removeSandbox() {
    sandbox.close();
  }

  @ParameterizedTest
  @CsvSource({
    "mysql://ann:secret@127.0.0.1/shop, use postgresql",
    "postgresql://:secret@127.0.0.1/shop, has no user",
    "postgresql://ann:secret@/shop, has no host",
    "postgresql://ann@127.0.0.1/shop?password=secret, unknown parameter 'password'",
    "postgresql://ann:secret@127.0.0.1/shop?sslmode=yes, unknown sslmode",
    "postgresql://ann:secret@127.0.0.1/shop?sslmode=verify-full, add sslrootcert",
    "postgresql://ann:secret@127.0.0.1/shop?sslrootcert=ca.pem, add sslmode=verify-full",
    "postgresql://ann:secret@127.0.0.1/shop?schema=a%22b, invalid schema"
  })
  void aWrongUrlIsNamed(String wrong, String cause) {
    assertRefused(() -> PostgresStore.open(wrong), cause);
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordIsNamed(Client client) {
    assertRefused(() -> client.open(withPassword(":secret")), "password authentication");
  }

  @Test
  void itConnectsAgainAfterATimeout() {
    try (var address = new MovableAddress(url)) {
      address.ignoreNext(1);

      try (Store store = Client.VERTX.open(address.url(), Duration.ofSeconds(2))) {
        assertThat(store.repository().head(TenantId.SYSTEM).join().isEmpty()).isTrue();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordIsTriedOnce(Client client) {
    try (var address = new MovableAddress(withPassword(":secret"))) {
      assertRefused(() -> client.open(address.url()), "password authentication");
      assertThat(address.connections()).as("with TLS, and then without").isBetween(1, 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMissingPasswordIsNamed(Client client) {
    assertRefused(() -> client.open(withPassword("")), "password");
  }

  @ParameterizedTest
  @EnumSource
  void aMissingDatabaseIsNamed(Client client) {
    assertRefused(() -> client.open(inDatabase("absent")), "\"absent\" does not exist");
  }

  @ParameterizedTest
  @EnumSource
  void aPortWithNoServerIsNamed(Client client) {
    String nowhere = "postgresql://ann:secret@127.0.0.1:" + LocalProcess.freePort() + "/shop";

    assertRefused(() -> client.open(nowhere), "Connection refused");
  }

  @ParameterizedTest
  @EnumSource
  void anAttemptAtTlsThatTheServerDeclinesIsClosed(Client client) {
    try (var relay = new Relay(url);
        Store unused = client.open(relay.reroute(url))) {
      // Sooner than the minute after which the server would close it.
      await().atMost(Duration.ofSeconds(30)).until(() -> relay.connections().size() == 1);
    }
  }

  @Test
  void anUnknownHostIsNamed() {
    var deadResolver =
        new AddressResolverOptions()
            .addServer(LocalProcess.HOST + ":" + LocalProcess.freePort())
            .setSearchDomains(List.of())
            .setQueryTimeout(50);
    Vertx vertx = Vertx.vertx(new VertxOptions().setAddressResolverOptions(deadResolver));

    assertRefused(
        () -> VertxPostgres.open(vertx, "postgresql://ann:secret@db.invalid/shop"),
        "db.invalid/shop: its host name does not resolve");
    vertx.close().await();
  }

  @Test
  void aSchemaWithSomeoneElsesTableIsLeftAsItIs() {
    try (var admin = new Admin(url)) {
      String schema = PostgresUrl.parse(url).address().schema();
      admin.run("CREATE SCHEMA " + schema + "; CREATE TABLE tags (theirs text)");

      assertRefused(sandbox::open, "relation \"tags\" already exists");
      assertThat(admin.column("SELECT tablename FROM pg_tables WHERE schemaname = current_schema"))
          .containsExactly("tags");
    }
  }

  @Test
  void itRefusesToBlockAnEventLoop() {
    var opening = CompletableFuture.supplyAsync(this::openOnHost, this::onEventLoop);

    assertThatThrownBy(opening::join).cause().hasMessageContaining("event loop");
  }

  @Test
  void itOpensOnAHostsWorkerAndClosesOnItsEventLoop() {
    Store store = Client.HOSTS_VERTX.executeBlocking(this::openOnHost).await();
    new TestTenant(store, TenantId.of("acme")).draft().oneOfEach(1).commit();

    CompletableFuture.runAsync(store::close, this::onEventLoop).join();

    try (Store again = openOnHost()) {
      assertThat(again.repository().head(TenantId.of("acme")).join().sequence()).isEqualTo(1);
    }
  }

  @Test
  void callsFailOnceTheHostHasClosedItsVertx() {
    Vertx vertx = Vertx.vertx();
    try (Store store = VertxPostgres.open(vertx, url)) {
      vertx.close().await();

      assertThatThrownBy(store.repository().head(TenantId.SYSTEM)::join)
          .hasCauseInstanceOf(StoreException.class);
    }
  }

  private Store openOnHost() {
    return VertxPostgres.open(Client.HOSTS_VERTX, url);
  }

  private void onEventLoop(Runnable task) {
    Client.HOSTS_VERTX.runOnContext(nothing -> task.run());
  }

  private String withPassword(String password) {
    return url.replaceFirst("(//[^:@]*)[^@]*@", "$1" + password + "@");
  }

  private String inDatabase(String database) {
    return url.replaceFirst("/[^/?]*\\?", "/" + database + "?");
  }

  static void assertRefused(Supplier<Store> opening, String cause) {
    assertThatThrownBy(opening::get)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n")
        .satisfies(
            failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("secret"));
  }
}
