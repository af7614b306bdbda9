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
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs a server to itself: restarts, TLS, roles and databases. */
class OwnServerTest {
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final String STORE_PASSWORD = "changeit";
  private static PostgresServer server;

  @BeforeAll
  static void startServer() {
    server = PostgresServer.durable();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void aStoreOutlivesAShutdownAndACrashAndLosesNoCommit() {
    String url = server.url() + "?schema=restarts";
    try (Store store = PostgresStore.open(url);
        Store follower = PostgresStore.open(url)) {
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
    assertRefused(() -> PostgresStore.open(url + "require"), "SSL");

    KeyStore keys = newKeys(folder);
    serveTls(keys);
    String trusting = "&sslrootcert=" + certificateFile(folder, keys);

    for (String accepted :
        List.of(
            url + "prefer",
            url + "require",
            url + "verify-ca" + trusting,
            url.replace(LocalProcess.HOST, "localhost") + "verify-full" + trusting)) {
      PostgresStore.open(accepted).close();
      try (var admin = new Admin(accepted)) {
        assertThat(admin.column("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
            .containsExactly("true");
      }
    }
    String trustingAnother = "&sslrootcert=" + certificateFile(folder, newKeys(folder));
    assertRefused(() -> PostgresStore.open(url + "verify-ca" + trustingAnother), "TLS failed");
    assertRefused(() -> PostgresStore.open(url + "verify-full" + trusting), "TLS failed");
    assertRefused(() -> PostgresStore.open(url + "verify-ca&sslrootcert=absent.pem"), "absent.pem");
    assertRefused(
        () -> PostgresStore.open(url + "verify-ca&sslrootcert=pom.xml"), "not a readable");
    String wrongPassword = url.replaceFirst(":[^:@]*@", ":secret@");
    assertRefused(() -> PostgresStore.open(wrongPassword + "prefer"), "password authentication");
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

  /** A key, and a certificate for localhost that it signed. */
  private static KeyStore newKeys(Path folder) throws Exception {
    Path keys = folder.resolve(UUID.randomUUID() + ".p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "db", "-dname", "CN=db"));
    keytool.addAll(List.of("-ext", "san=dns:localhost", "-storepass", STORE_PASSWORD));
    keytool.addAll(List.of("-keystore", keys.toString()));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    return KeyStore.getInstance(keys.toFile(), STORE_PASSWORD.toCharArray());
  }

  private static void serveTls(KeyStore keys) throws Exception {
    byte[] key = keys.getKey("db", STORE_PASSWORD.toCharArray()).getEncoded();
    server.install("server.crt", certificate(keys));
    server.install("server.key", pem("PRIVATE KEY", key));
    Admin.run(server.url(), "ALTER SYSTEM SET ssl = on");
    server.restart();
  }

  private static Path certificateFile(Path folder, KeyStore keys) throws Exception {
    return Files.writeString(folder.resolve(UUID.randomUUID() + ".pem"), certificate(keys));
  }

  private static String certificate(KeyStore keys) throws Exception {
    return pem("CERTIFICATE", keys.getCertificate("db").getEncoded());
  }

  private static String pem(String label, byte[] content) {
    String text = Base64.getMimeEncoder().encodeToString(content);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }
}
