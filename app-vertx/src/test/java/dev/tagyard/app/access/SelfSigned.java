package dev.tagyard.app.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate for 127.0.0.1, and its key. */
record SelfSigned(KeyStore store) {
  private static final String PASSWORD = "password";

  /** Valid from now, for so many days. */
  static SelfSigned create(Path folder, int days) throws Exception {
    Path file = Files.createTempDirectory(folder, "identity").resolve("identity.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-validity",
                String.valueOf(days),
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString())
            .start();
    assertThat(process.waitFor()).isZero();
    return new SelfSigned(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()));
  }

  String certificate() throws Exception {
    return pem("CERTIFICATE", store.getCertificate("mykey").getEncoded());
  }

  String key() throws Exception {
    return pem("PRIVATE KEY", store.getKey("mykey", PASSWORD.toCharArray()).getEncoded());
  }

  /** Gets a page over a new connection, which trusts this certificate alone. */
  String get(URI url) throws Exception {
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return HttpClient.newBuilder()
        .sslContext(tls)
        .build()
        .send(HttpRequest.newBuilder(url).build(), BodyHandlers.ofString())
        .body();
  }

  private static String pem(String kind, byte[] content) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
  }
}
