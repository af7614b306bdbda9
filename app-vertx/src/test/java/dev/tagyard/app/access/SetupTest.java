package dev.tagyard.app.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.app.cli.Main;
import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.app.wiring.App;
import dev.tagyard.domain.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupTest {
  @TempDir Path folder;

  @Test
  void aKeyFromTheCommandWorksWithTheEntryThatItPrints() {
    var out = new StringWriter();
    int exit =
        Main.commandLine(Map.of())
            .setOut(new PrintWriter(out))
            .execute("key", "--name", "crm: \"eu\"", "--role", "writer", "--tenant", "acme,007");
    List<String> lines = out.toString().lines().toList();
    String key = lines.get(2).strip();
    String entry = lines.get(lines.size() - 1);

    assertThat(exit).isZero();
    assertThat(entry).doesNotContain(key);
    try (var server = TestServer.start("auth:\n  keys:\n" + entry)) {
      Keys.bearing(key, server.newTenant())
          .get("/v1/me")
          .has("{name: 'crm: \"eu\"', role: 'writer', tenants: ['acme', '007']}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          auth: {}                                                              | no key and no jwt
          auth: null                                                            | no key and no jwt
          auth: {keys: [{name: a, sha256: hunter2, role: admin, tenants: []}]}  | auth.keys[0].sha256
          auth: {keys: [{name: a, sha256: HASH, role: open, tenants: []}]}      | role cannot be 'open'
          auth: {keys: [{name: a, sha256: HASH, role: admin}]}                  | tenants is missing
          auth: {keys: [{name: a, sha256: HASH, role: admin, tenants: [A*]}]}   | tenant
          auth: {keys: [{name: 'rule:a', sha256: HASH, role: admin, tenants: []}]} | reserved
          auth: {jwt: {issuer: a, jwksUrl: 'https://a.example'}}                | audience is missing
          auth: {jwt: {issuer: a, audience: a, jwksUrl: 'https://a:hunter2@b'}} | auth.jwt.jwksUrl
          cors: {origins: ['*']}                                                | any web page
          cors: {origins: ['https://a.example/app']}                            | has a path
          limits: {calls: 0}                                                    | limits.calls
          """)
  void aSettingThatWouldMisleadIsRefusedWithoutItsSecret(String yaml, String cause) {
    assertThatThrownBy(() -> Configuration.parse(yaml.replace("HASH", ApiKeys.digest("a"))))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void withACertificateItServesTls() throws Exception {
    KeyStore identity = selfSigned();
    Path certificate = pem("CERTIFICATE", identity.getCertificate("mykey").getEncoded());
    Path key = pem("PRIVATE KEY", identity.getKey("mykey", "password".toCharArray()).getEncoded());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(identity);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    try (var server =
        TestServer.start("tls: {certificate: '%s', key: '%s'}".formatted(certificate, key))) {
      HttpRequest me = HttpRequest.newBuilder(server.url().resolve("/v1/me")).build();
      assertThat(server.url()).hasScheme("https");
      assertThat(
              HttpClient.newBuilder()
                  .sslContext(tls)
                  .build()
                  .send(me, BodyHandlers.ofString())
                  .body())
          .contains("anonymous");
    }
    Configuration swapped =
        Configuration.parse(
            "port: 0\nstore: 'sqlite::memory:'\ntls: {certificate: '%s', key: '%s'}"
                .formatted(key, certificate));
    try (App app = App.of(swapped, Clock.systemUTC())) {
      assertThatThrownBy(() -> app.server().start()).hasMessageContaining("tls.key");
    }
  }

  private KeyStore selfSigned() throws Exception {
    Path file = folder.resolve("identity.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "password",
                "-keystore",
                file.toString())
            .start();
    assertThat(process.waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), "password".toCharArray());
  }

  private Path pem(String kind, byte[] content) throws IOException {
    return Files.writeString(
        folder.resolve(kind + ".pem"),
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(content)));
  }
}
