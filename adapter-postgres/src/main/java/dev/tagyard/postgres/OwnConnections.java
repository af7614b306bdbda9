package dev.tagyard.postgres;

import dev.tagyard.port.StoreException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;

/** The connections that pgjdbc makes to a URL's hosts. */
final class OwnConnections implements JdbcSource {
  private final PostgresUrl url;
  private final Properties settings = new Properties();

  OwnConnections(PostgresUrl url) {
    this.url = url;
    Tls tls = url.tls();
    if (tls.needsChannelBinding()) {
      requireChannelBinding(org.postgresql.Driver.class.getPackage().getImplementationVersion());
    }
    // Later than the store's own limit. These only free a thread that the store has given up on.
    String seconds = "" + (url.connectTimeout().orElse(Connector.TIMEOUT).toSeconds() + 1);
    Map<String, String> startUp = url.startUpParameters();
    set(PGProperty.USER, url.user());
    set(PGProperty.PASSWORD, url.password());
    set(PGProperty.CONNECT_TIMEOUT, seconds);
    set(PGProperty.SOCKET_TIMEOUT, seconds);
    set(PGProperty.SSL_RESPONSE_TIMEOUT, seconds + "000");
    // Otherwise it sends SET, which would stay on a pooler's connection.
    set(PGProperty.ASSUME_MIN_SERVER_VERSION, "14");
    PGProperty.APPLICATION_NAME.set(settings, startUp.get("application_name"));
    PGProperty.OPTIONS.set(settings, startUp.get("options"));
    set(PGProperty.GSS_ENC_MODE, "disable");
    set(PGProperty.SSL_MODE, tls.mode());
    // By name, since a host may choose a release that has no constant for these.
    settings.setProperty("channelBinding", tls.channelBinding());
    settings.setProperty("sslNegotiation", tls.isDirect() ? "direct" : "postgres");
    if (tls.authorities() != null) {
      set(PGProperty.SSL_ROOT_CERT, tls.authorities().toString());
    } else if (tls.verifies()) {
      set(PGProperty.SSL_FACTORY, "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
  }

  /** Before 42.7.7, pgjdbc ignored the demand, or let a server choose a plain password. */
  static void requireChannelBinding(@Nullable String version) {
    int[] parts =
        Stream.of(Objects.requireNonNullElse(version, "").split("\\D+"))
            .filter(part -> !part.isEmpty())
            .mapToInt(Integer::parseInt)
            .toArray();
    if (Arrays.compare(parts, new int[] {42, 7, 7}) < 0) {
      throw new StoreException(
          "channel_binding=require needs org.postgresql:postgresql 42.7.7 or later, and this is "
              + Objects.requireNonNullElse(version, "of an unknown version"));
    }
  }

  @Override
  public Connection connect(int host, boolean throughPooler) throws SQLException {
    var properties = (Properties) settings.clone();
    // Not on first use, since the first statement is what shows a pooler.
    PGProperty.PREPARE_THRESHOLD.set(properties, throughPooler ? 0 : 2);
    String database = URLEncoder.encode(url.database(), StandardCharsets.UTF_8);
    Connection connection =
        new org.postgresql.Driver()
            .connect("jdbc:postgresql://" + url.hosts().get(host) + "/" + database, properties);
    if (connection == null) {
      throw new SQLException("pgjdbc does not accept its host");
    }
    connection.setNetworkTimeout(Runnable::run, 0);
    return connection;
  }

  @Override
  public boolean lends() {
    return false;
  }

  private void set(PGProperty property, String value) {
    property.set(settings, value);
  }
}
