package dev.tagyard.redis;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.RedisServer;
import io.vertx.redis.client.Redis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String SECRET = "changeit";

  @TempDir private static Path folder;
  private static RedisServer server;
  private static int port;

  @AutoClose private final Rig rig = new Rig();

  @BeforeAll
  static void startAServerWithItsOwnCertificate() throws Exception {
    port = LocalProcess.freePort();
    server = start("", "ip:127.0.0.1", port);
  }

  /** Its files' names start with {@code name}. */
  private static RedisServer start(String name, String subject, int tlsPort, String... options)
      throws Exception {
    Path store = folder.resolve(name + "keys.p12");
    try (LocalProcess keytool = LocalProcess.reserve("keytool")) {
      keytool.run(
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
              "-genkeypair",
              "-alias",
              "redis",
              "-keyalg",
              "EC",
              "-dname",
              "CN=test",
              "-ext",
              "san=" + subject,
              "-keystore",
              store.toString(),
              "-storepass",
              SECRET));
    }
    KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
    String certificate =
        pem(name + "ca.pem", "CERTIFICATE", keys.getCertificate("redis").getEncoded());
    String key =
        pem(
            name + "key.pem",
            "PRIVATE KEY",
            keys.getKey("redis", SECRET.toCharArray()).getEncoded());
    var tls =
        Stream.of(
            "--tls-port",
            "" + tlsPort,
            "--tls-cert-file",
            certificate,
            "--tls-key-file",
            key,
            "--tls-ca-cert-file",
            certificate,
            "--tls-auth-clients",
            "no");
    return RedisServer.durable(Stream.concat(tls, Stream.of(options)).toArray(String[]::new));
  }

  @AfterAll
  static void endTheServer() {
    server.close();
  }

  private static String pem(String file, String kind, byte[] content) throws IOException {
    String text =
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
    return Files.writeString(folder.resolve(file), text).toString();
  }

  @Test
  void trustsTheAuthorityThatTheUrlNames() {
    rig.populated("rediss://127.0.0.1:" + port + "?ca=" + folder.resolve("ca.pem")).assertStored();
  }

  @Test
  void refusesACertificateOfAnUnknownAuthority() {
    OpeningTest.assertOneLine(() -> rig.open("rediss://127.0.0.1:" + port), "certification path");
  }

  @Test
  void refusesACertificateForAnotherHost() {
    OpeningTest.assertOneLine(
        () -> rig.open("rediss://localhost:" + port + "?ca=" + folder.resolve("ca.pem")),
        "localhost found");
  }

  @Test
  void aClusterThatAnnouncesAddressesIsVerifiedByTheUrlsHost() throws Exception {
    int named = startCluster("named-", "dns:localhost");
    String trust = "?ca=" + folder.resolve("named-ca.pem");

    rig.populated("rediss+cluster://localhost:" + named + trust).assertStored();
    OpeningTest.assertOneLine(
        () -> rig.open("rediss+cluster://127.0.0.1:" + named + trust), "127.0.0.1 found");

    var elsewhere = RedisSettings.parse("rediss+cluster://cache.invalid" + trust);
    assertThatThrownBy(() -> connect(elsewhere, new Address("127.0.0.1", named)))
        .hasStackTraceContaining("127.0.0.1 found");
  }

  @Test
  void aCertificateForTheAnnouncedAddressIsAcceptedToo() {
    var settings =
        RedisSettings.parse("rediss+cluster://cache.invalid?ca=" + folder.resolve("ca.pem"));

    assertThatNoException().isThrownBy(() -> connect(settings, new Address("127.0.0.1", port)));
  }

  private static void connect(RedisSettings settings, Address node) {
    Redis client = Redis.createClient(RedisFactory.VERTX, settings.optionsFor(node));
    try {
      client.connect().await();
    } finally {
      client.close();
    }
  }

  /** A cluster of one node, which announces 127.0.0.1. Returns its port. */
  private int startCluster(String name, String subject) throws Exception {
    int tlsPort = LocalProcess.freePort();
    RedisServer node =
        rig.keep(
            start(
                name,
                subject,
                tlsPort,
                "--cluster-enabled",
                "yes",
                "--tls-cluster",
                "yes",
                "--cluster-port",
                "" + LocalProcess.freePort(),
                "--cluster-announce-ip",
                "127.0.0.1"));
    node.command("CLUSTER ADDSLOTSRANGE 0 16383");
    await().atMost(Rig.PATIENCE).until(() -> node.command("CLUSTER INFO").contains("state:ok"));
    return tlsPort;
  }

  @Test
  void namesAFileThatHoldsNoCertificate() {
    OpeningTest.assertOneLine(
        () -> rig.open("rediss://127.0.0.1:" + port + "?ca=" + folder.resolve("key.pem")),
        "CERTIFICATE");
  }

  @Test
  void suggestsTlsWhenAServerHangsUpOnPlainText() {
    OpeningTest.assertOneLine(() -> rig.open("redis://127.0.0.1:" + port), "rediss");
  }
}
