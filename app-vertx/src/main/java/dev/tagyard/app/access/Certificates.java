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
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import javax.net.ssl.X509KeyManager;

/** The server's identity for TLS. */
public final class Certificates {
  private record Identity(KeyCertOptions pem, X509Certificate certificate) {}

  private Certificates() {}

  /** Reads and checks both files. Blocks. */
  public static KeyCertOptions load(Vertx vertx, AccessSettings.Tls files) {
    return identity(vertx, files).pem();
  }

  /** The same, but refuses an expired certificate, which should not replace one that is in use. */
  public static KeyCertOptions renewed(Vertx vertx, AccessSettings.Tls files, Instant now) {
    Identity identity = identity(vertx, files);
    Instant expiry = identity.certificate().getNotAfter().toInstant();
    if (expiry.isBefore(now)) {
      throw Code.INVALID_REQUEST.refusal("tls.certificate expired at %s; renew it", expiry);
    }
    return identity.pem();
  }

  private static Identity identity(Vertx vertx, AccessSettings.Tls files) {
    var pem =
        new PemKeyCertOptions()
            .setCertValue(read("tls.certificate", files.certificate()))
            .setKeyValue(read("tls.key", files.key()));
    try {
      var manager = (X509KeyManager) pem.getKeyManagerFactory(vertx).getKeyManagers()[0];
      String alias = pem.loadKeyStore(vertx).aliases().nextElement();
      X509Certificate certificate = manager.getCertificateChain(alias)[0];
      if (isPair(manager.getPrivateKey(alias), certificate.getPublicKey())) {
        return new Identity(pem, certificate);
      }
    } catch (Exception e) {
      throw Code.INVALID_REQUEST
          .refusal(
              "tls.certificate and tls.key must be a PEM certificate and its unencrypted RSA or EC key (%s)",
              String.valueOf(e.getMessage()))
          .causedBy(e);
    }
    throw Code.INVALID_REQUEST.refusal(
        "tls.key is not the key of the first certificate in tls.certificate; replace both files");
  }

  /** Nothing else checks this, and with another's key every handshake would fail. */
  private static boolean isPair(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    var signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    return signature.verify(signed);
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
