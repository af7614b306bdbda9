package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.CommitOutcome;
import dev.tagyard.port.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What needs a server to itself: restarts, TLS, roles and databases. */
class OwnServerTest {
  private static final Duration LONG = Duration.ofMinutes(1);
  private static PostgresServer server;

  @BeforeAll
  static void startServer() {
    server = PostgresServer.durable();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void aStoreOutlivesAShutdownAndACrashAndLosesNoCommit(Client client) {
    String url = server.url() + "?schema=restarts_" + client.name().toLowerCase(Locale.ROOT);
    try (Store store = client.open(url);
        Store follower = client.open(url)) {
      var acme = new TestTenant(store, TenantId.of("acme"));
      var woken = new AtomicBoolean();
      follower.events().onGrowth(tenant -> woken.set(true));

      int round = 0;
      for (Runnable end : List.<Runnable>of(server::stop, server::kill)) {
        acme.draft().oneOfEach(++round).commit();
        end.run();
        await()
            .atMost(LONG)
            .untilAsserted(
                () -> assertThatThrownBy(acme::head).hasMessageContaining("Connection refused"));
        assertThat(store.repository().commit(acme.draft().events(1).build()).join())
            .isEqualTo(CommitOutcome.UNAVAILABLE);

        server.restart();
        acme.assertStored();
        woken.set(false);
        await()
            .atMost(LONG)
            .until(
                () -> {
                  acme.draft().events(1).commit();
                  return woken.get();
                });
      }
    }
  }

  @Test
  void tlsIsRequiredAndVerifiedAsTheUrlAsks(@TempDir Path folder) throws Exception {
    String url = server.url() + "?schema=tls&sslmode=";
    for (Client client : Client.values()) {
      assertRefused(() -> client.open(url + "require"), "SSL");
    }

    Admin.run(server.url(), "CREATE ROLE either SUPERUSER LOGIN PASSWORD 'right'");
    Admin.run(server.url(), "CREATE ROLE unencrypted SUPERUSER LOGIN");
    server.install(
        "pg_hba.conf",
        """
        hostssl all unencrypted all reject
        hostnossl all either,unencrypted all trust
        host all all all scram-sha-256
        """);
    Certificate own = Certificate.in(folder);
    own.serveFrom(server);
    Certificate another = Certificate.in(folder);
    for (Client client : Client.values()) {
      assertVerifies(
          client, url, "&sslrootcert=" + own.pemFile(), "&sslrootcert=" + another.pemFile());
      assertGivesUpTlsOnlyWhereItIsRefused(client, url + "prefer");
    }
  }

  /** Without TLS the server lets both roles in, so a second attempt would show. */
  private static void assertGivesUpTlsOnlyWhereItIsRefused(Client client, String url) {
    assertRefused(
        () -> client.open(url.replaceFirst("//.*@", "//either:secret@")),
        "password authentication");
    client.open(url.replaceFirst("//.*@", "//unencrypted@")).close();
  }

  private static void assertVerifies(
      Client client, String url, String trusting, String trustingAnother) {
    for (String accepted :
        List.of(
            url + "prefer",
            url + "require",
            url + "verify-ca" + trusting,
            url.replace(LocalProcess.HOST, "localhost") + "verify-full" + trusting)) {
      try (Store unused = client.open(accepted);
          var admin = new Admin(accepted)) {
        assertThat(
                admin.column(
                    "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'tagyard'"))
            .hasSizeGreaterThan(1)
            .containsOnly("true");
      }
    }
    assertRefused(() -> client.open(url + "verify-ca" + trustingAnother), "TLS failed");
    assertRefused(() -> client.open(url + "verify-full" + trusting), "TLS failed");
    assertRefused(() -> client.open(url + "verify-ca&sslrootcert=absent.pem"), "absent.pem");
    assertRefused(() -> client.open(url + "verify-ca&sslrootcert=pom.xml"), "not a readable");
  }

  @Test
  void aRoleNeedsOnlyASchemaOfItsOwn() {
    String url = server.url().replaceFirst("//.*@", "//ann:p%40ss%2Fw%C3%B6rd@") + "?schema=anns";
    Admin.run(server.url(), "CREATE ROLE ann LOGIN PASSWORD 'p@ss/wörd'");
    assertRefused(() -> PostgresStore.open(url), "permission denied for database");

    Admin.run(server.url(), "CREATE SCHEMA anns AUTHORIZATION ann");

    try (Store store = PostgresStore.open(url)) {
      new TestTenant(store, TenantId.of("acme")).draft().oneOfEach(1).commit();
    }
  }

  @Test
  void aDatabaseThatCannotHoldEveryNameIsRefused() {
    Admin.run(server.url(), "CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'");

    assertRefused(
        () -> PostgresStore.open(server.url().replaceFirst("/postgres$", "/latin")),
        "its encoding is LATIN1");
  }
}
