package dev.tagyard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.server.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A key, and a certificate for localhost that it signed. */
record Certificate(Path keyStore, Path pemFile, String keyPem) {
  static final String PASSWORD = "changeit";

  static Certificate in(Path folder) throws Exception {
    Path file = folder.resolve(UUID.randomUUID() + ".p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "db", "-dname", "CN=db"));
    keytool.addAll(List.of("-ext", "san=dns:localhost", "-storepass", PASSWORD));
    keytool.addAll(List.of("-keystore", file.toString()));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    String certificate = pem("CERTIFICATE", keys.getCertificate("db").getEncoded());
    return new Certificate(
        file,
        Files.writeString(Path.of(file + ".pem"), certificate),
        pem("PRIVATE KEY", keys.getKey("db", PASSWORD.toCharArray()).getEncoded()));
  }

  void serveFrom(PostgresServer server) throws Exception {
    server.install("server.crt", Files.readString(pemFile));
    server.install("server.key", keyPem);
    Admin.run(server.url(), "ALTER SYSTEM SET ssl = on");
    server.restart();
  }

  private static String pem(String label, byte[] content) {
    String text = Base64.getMimeEncoder().encodeToString(content);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }
}
