package dev.tagyard.redis;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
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
    Path store = folder.resolve("keys.p12");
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
              "san=ip:127.0.0.1",
              "-keystore",
              store.toString(),
              "-storepass",
              SECRET));
    }
    KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
    String certificate = pem("ca.pem", "CERTIFICATE", keys.getCertificate("redis").getEncoded());
    String key =
        pem("key.pem", "PRIVATE KEY", keys.getKey("redis", SECRET.toCharArray()).getEncoded());
    port = LocalProcess.freePort();
    server =
        RedisServer.durable(
            "--tls-port",
            "" + port,
            "--tls-cert-file",
            certificate,
            "--tls-key-file",
            key,
            "--tls-auth-clients",
            "no");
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
