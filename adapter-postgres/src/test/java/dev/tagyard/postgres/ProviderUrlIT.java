package dev.tagyard.postgres;

import static dev.tagyard.postgres.OpeningTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.MovableAddress;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.domain.TenantId;
import dev.tagyard.port.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The forms of URL that providers print, on a server that stands in for theirs. */
class ProviderUrlIT {
  private static final TenantId ACME = TenantId.of("acme");
  private static final Duration LONG = Duration.ofMinutes(1);

  @TempDir private static Path folder;
  private static PostgresServer server;
  private static Certificate certificate;

  private final String schema = "s" + UUID.randomUUID().toString().replace("-", "");
  private final String url = server.urlWith("schema", schema);
  private final String byName = url.replace(LocalProcess.HOST, "localhost");

  @BeforeAll
  static void startServer() throws Exception {
    server = PostgresServer.durable("fsync=off");
    Admin.run(server.url(), "CREATE ROLE plain SUPERUSER LOGIN PASSWORD 'secret'");
    server.install("pg_hba.conf", "host all plain all password\nhost all all all scram-sha-256\n");
    certificate = Certificate.in(folder);
    certificate.serveFrom(server);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void channelBindingIsUsedAndAServerThatAsksForThePasswordIsRefused(Client client) {
    String demand = "&sslmode=require&channel_binding=require";
    assertWorks(client, url + demand);

    String plain = url.replaceFirst("//.*@", "//plain:secret@");
    assertWorks(client, plain + "&sslmode=require");
    assertRefused(() -> client.open(plain + demand), "hannel binding");
  }

  @ParameterizedTest
  @EnumSource
  void requireWithAnAuthorityChecksTheCertificate(Client client) throws Exception {
    assertWorks(client, url + "&sslmode=require&sslrootcert=" + certificate.pemFile());

    Path another = Certificate.in(folder).pemFile();
    assertRefused(() -> client.open(url + "&sslmode=require&sslrootcert=" + another), "TLS failed");
  }

  @ParameterizedTest
  @EnumSource
  void tlsCanStartDirectly(Client client) {
    assertWorks(client, url + "&sslmode=require&sslnegotiation=direct");
  }

  @ParameterizedTest
  @EnumSource
  void systemMeansTheJvmsAuthoritiesAndChecksTheHost(Client client) throws Exception {
    assertRefused(() -> client.open(byName + "&sslrootcert=system"), "TLS failed");

    SSLContext usual = SSLContext.getDefault();
    System.setProperty("javax.net.ssl.trustStore", certificate.keyStore().toString());
    System.setProperty("javax.net.ssl.trustStorePassword", Certificate.PASSWORD);
    try {
      SSLContext trusting = SSLContext.getInstance("TLS");
      trusting.init(null, null, null);
      SSLContext.setDefault(trusting);

      assertWorks(client, byName + "&sslrootcert=system");
      assertRefused(() -> client.open(url + "&sslrootcert=system"), "TLS failed");
    } finally {
      System.clearProperty("javax.net.ssl.trustStore");
      System.clearProperty("javax.net.ssl.trustStorePassword");
      SSLContext.setDefault(usual);
    }
  }

  @ParameterizedTest
  @EnumSource
  void nothingRestsOnStartUpParameters(Client client) {
    try (var relay = new Relay(url)) {
      relay.dropStartUpParameters();
      String dropping = relay.reroute(url) + "&sslmode=disable";

      assertWorks(client, dropping);
      assertWorks(client, dropping);

      try (var admin = new Admin(dropping)) {
        assertThat(admin.column("SELECT name FROM pg_settings WHERE source = 'client'"))
            .containsExactly("application_name");
        assertThat(admin.column("SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void thePoolKeepsToItsSize(Client client) {
    try (Store store = client.open(url + "&pool_size=4&application_name=" + schema, LONG);
        var admin = new Admin(url)) {
      Stream.generate(() -> store.repository())
          .limit(200)
          .flatMap(
              repository ->
                  Stream.of(
                      repository.head(ACME),
                      repository.tenants(null, 1_000),
                      repository.swapClaim(ACME, null, null)))
          .toList()
          .forEach(call -> call.join());

      String own = "SELECT pid FROM pg_stat_activity WHERE application_name = '" + schema + "'";
      await().atMost(LONG).until(() -> admin.column(own).size() == 4);
    }
  }

  @ParameterizedTest
  @EnumSource
  void ofSeveralHostsThePrimaryIsFoundAndFollowed(Client client) {
    String nowhere = "postgresql://" + LocalProcess.HOST + ":" + LocalProcess.freePort();
    try (PostgresServer old = PostgresServer.durable("fsync=off");
        PostgresServer next = old.synchronousStandby()) {
      assertRefused(
          () -> client.open(allOf(next.url(), nowhere)),
          "is a standby; the URL must lead to the primary; 127.0.0.1:");

      try (Store store = client.open(allOf(next.url(), nowhere, old.url()), LONG)) {
        var tenant = new TestTenant(store, ACME);
        tenant.draft().oneOfEach(1).commit();

        old.stop();
        next.promote();
        old.restartAsStandby();

        tenant.draft().oneOfEach(2).commit();
        tenant.assertStored();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSilentHostIsPassedOver(Client client) {
    try (var silent = new MovableAddress(url)) {
      silent.ignoreNext(Integer.MAX_VALUE);

      assertWorks(client, allOf(silent.url(), url) + "&connect_timeout=2");
    }
  }

  private static void assertWorks(Client client, String url) {
    try (Store store = client.open(url)) {
      var tenant = new TestTenant(store, TenantId.of("t" + UUID.randomUUID()));
      tenant.draft().oneOfEach(1).commit();
      tenant.assertStored();
    }
  }

  /** The first URL, with the hosts of all. */
  private static String allOf(String... urls) {
    String hosts =
        Stream.of(urls)
            .map(each -> each.replaceFirst(".*//(?:.*@)?([^/?]*).*", "$1"))
            .collect(Collectors.joining(","));
    return urls[0].replaceFirst("@[^/]*", "@" + hosts);
  }
}
