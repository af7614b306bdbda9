package dev.tagyard.app.access;

import dev.tagyard.app.config.AccessSettings;
import dev.tagyard.domain.Code;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The server's identity for TLS. */
public final class Certificates {
  private Certificates() {}

  /** Reads and checks both files. Blocks. */
  public static KeyCertOptions load(Vertx vertx, AccessSettings.Tls files) {
    var pem =
        new PemKeyCertOptions()
            .setCertValue(read("tls.certificate", files.certificate()))
            .setKeyValue(read("tls.key", files.key()));
    try {
      pem.loadKeyStore(vertx);
      return pem;
    } catch (Exception e) {
      throw Code.INVALID_REQUEST
          .refusal(
              "tls.certificate and tls.key must be a PEM certificate and its unencrypted RSA or EC key (%s)",
              String.valueOf(e.getMessage()))
          .causedBy(e);
    }
  }

  private static Buffer read(String setting, Path file) {
    try {
      return Buffer.buffer(Files.readAllBytes(file));
    } catch (IOException e) {
      // Someone may have given the key itself, so the message does not repeat the value.
      throw Code.INVALID_REQUEST.refusal(
          "%s is not a file that can be read; give the path of a PEM file", setting);
    }
  }
}
