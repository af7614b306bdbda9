package dev.tagyard.postgres;

import static dev.tagyard.postgres.UrlParameters.choice;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreUrl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a URL demands of a connection's security.
 *
 * @param mode libpq's {@code sslmode}, raised as {@code sslrootcert} raises it
 * @param authorities the PEM file to verify against, or null for the JVM's own
 * @param isDirect whether TLS starts at once, with no request for it
 */
record Tls(String mode, @Nullable Path authorities, String channelBinding, boolean isDirect) {
  static final String FAILED =
      "TLS failed; check that sslrootcert signed its certificate, and that it names this host";

  private static final String VERIFY_CA = "verify-ca";
  private static final String VERIFY_FULL = "verify-full";
  private static final String REQUIRE = "require";

  static Tls of(StoreUrl url) {
    Optional<String> root = url.parameter("sslrootcert");
    boolean system = root.equals(Optional.of("system"));
    String mode =
        choice(url, "sslmode", "disable", "allow", "prefer", REQUIRE, VERIFY_CA, VERIFY_FULL)
            .orElse(system ? VERIFY_FULL : "prefer");
    // Anyone can get a public authority's certificate for a name of their own.
    if (system && !mode.equals(VERIFY_FULL)) {
      throw url.invalid("has sslrootcert=system, which is safe only with sslmode=verify-full");
    }
    if (mode.equals(REQUIRE) && root.isPresent()) {
      mode = VERIFY_CA;
    }
    boolean verifies = mode.equals(VERIFY_CA) || mode.equals(VERIFY_FULL);
    if (root.isPresent() != verifies) {
      throw url.invalid(
          verifies
              ? "has nothing to verify against; add sslrootcert, the path of a PEM file or system"
              : "has an sslrootcert that nothing would check; add sslmode=verify-full");
    }
    String binding = choice(url, "channel_binding", "disable", "prefer", REQUIRE).orElse("prefer");
    if (binding.equals(REQUIRE) && mode.equals("disable")) {
      throw url.invalid("has channel_binding=require, which needs TLS; use sslmode=require");
    }
    boolean isDirect =
        choice(url, "sslnegotiation", "postgres", "direct").equals(Optional.of("direct"));
    if (isDirect && !verifies && !mode.equals(REQUIRE)) {
      throw url.invalid("has sslnegotiation=direct, which needs TLS; use sslmode=require");
    }
    Path authorities = system ? null : root.map(file -> certificates(url, file)).orElse(null);
    return new Tls(mode, authorities, binding, isDirect);
  }

  boolean verifies() {
    return mode.equals(VERIFY_CA) || verifiesHost();
  }

  boolean verifiesHost() {
    return mode.equals(VERIFY_FULL);
  }

  boolean needsChannelBinding() {
    return channelBinding.equals(REQUIRE);
  }

  /** Checked here, because Vert.x meets a bad file by never finishing the connection. */
  private static Path certificates(StoreUrl url, String file) {
    try (InputStream pem = Files.newInputStream(Path.of(file))) {
      CertificateFactory.getInstance("X.509").generateCertificate(pem);
      return Path.of(file).toAbsolutePath();
    } catch (IOException | CertificateException | InvalidPathException e) {
      var failure =
          url.invalid(
              "has the sslrootcert "
                  + Text.quote(file)
                  + ", which is not a readable PEM certificate");
      failure.initCause(e);
      throw failure;
    }
  }
}
