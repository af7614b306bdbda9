package dev.tagyard.postgres;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreUrl;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a store URL says: the server, how to sign in to it, and the schema. */
record Address(StoreUrl url, String schema, PgConnectOptions options) {
  private static final int DEFAULT_PORT = 5432;
  private static final int CACHED_STATEMENTS = 256;
  private static final Pattern SCHEMA = Pattern.compile("[a-z_][a-z0-9_]{0,62}");

  static Address parse(String text) {
    StoreUrl url =
        StoreUrl.parse(text)
            .requireScheme("postgresql", "postgres")
            .allowParameters("schema", "sslmode", "sslrootcert");
    String schema = url.parameter("schema").orElse("tagyard");
    if (!SCHEMA.matcher(schema).matches()) {
      throw url.invalid("has an invalid schema; use 1-63 of a-z 0-9 _, not starting with a digit");
    }
    String user = url.user().orElseThrow(() -> url.invalid("has no user; write user@host"));
    var options =
        new PgConnectOptions()
            .setHost(url.host().orElseThrow(() -> url.invalid("has no host")))
            .setPort(url.port().orElse(DEFAULT_PORT))
            .setUser(user)
            .setPassword(url.password().orElse(""))
            .setDatabase(url.path().orElse(user))
            .setCachePreparedStatements(true)
            .setPreparedStatementCacheMaxSize(CACHED_STATEMENTS)
            .setPreparedStatementCacheSqlLimit(Integer.MAX_VALUE)
            // In place of the driver's defaults, some of which a pooler refuses.
            .setProperties(
                new HashMap<>(Map.of("application_name", "tagyard", "client_encoding", "utf8")));

    SslMode mode = sslMode(url);
    return new Address(url, schema, options.setSslMode(mode).setSslOptions(trust(url, mode)));
  }

  /** Puts the schema's name in place of each <code>${schema}</code>. */
  String qualify(String sql) {
    return sql.replace("${schema}", '"' + schema + '"');
  }

  /** The store's name in messages. It holds no password. */
  @Override
  public String toString() {
    return url.toString();
  }

  private static SslMode sslMode(StoreUrl url) {
    String word = url.parameter("sslmode").orElse("prefer");
    return Stream.of(SslMode.values())
        .filter(mode -> mode.value.equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                url.invalid(
                    "has an unknown sslmode; use disable, allow, prefer, require, verify-ca or"
                        + " verify-full"));
  }

  private static ClientSSLOptions trust(StoreUrl url, SslMode mode) {
    boolean verifies = mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL;
    var tls =
        new ClientSSLOptions()
            .setTrustAll(!verifies)
            .setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
    Optional<String> authority = url.parameter("sslrootcert");
    if (authority.isPresent() != verifies) {
      throw url.invalid(
          verifies
              ? "has nothing to verify against; add sslrootcert, the path of a PEM file"
              : "has an sslrootcert that nothing would check; add sslmode=verify-full");
    }
    authority.ifPresent(file -> tls.setTrustOptions(certificates(url, file)));
    return tls;
  }

  /** Checked here, because the driver meets a bad file by never finishing the connection. */
  private static PemTrustOptions certificates(StoreUrl url, String file) {
    try {
      String pem = Files.readString(Path.of(file));
      CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8)));
      return new PemTrustOptions().addCertValue(Buffer.buffer(pem));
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
