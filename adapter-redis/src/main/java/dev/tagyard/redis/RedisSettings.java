package dev.tagyard.redis;

import dev.tagyard.domain.Text;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.StoreUrl;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.redis.client.RedisOptions;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;

/** What a store URL asks for. */
final class RedisSettings {
  static final List<String> SCHEMES = List.of("redis", "rediss", "redis+cluster", "rediss+cluster");

  private static final int DEFAULT_PORT = 6379;
  private static final Pattern DATABASE = Pattern.compile("\\d{1,5}");
  private static final Pattern HOST_NAME =
      Pattern.compile("(?:\\p{Alnum}(?:[-\\p{Alnum}]{0,61}\\p{Alnum})?(?:\\.(?!$)|$))+");
  private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(1);

  /** No brace, which would move every key's slot, and nothing that a key pattern must escape. */
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9_.:-]{1,64}");

  private final StoreUrl url;
  private final Address seed;
  private final String database;
  private final String prefix;
  private final Duration timeout;
  private final Optional<Path> authorities;

  private RedisSettings(StoreUrl url) {
    this.url = url;
    seed =
        new Address(
            url.host().orElseThrow(() -> url.invalid("has no host")),
            url.port().orElse(DEFAULT_PORT));
    database = url.path().orElse("0");
    if (!DATABASE.matcher(database).matches() || (isCluster() && !database.equals("0"))) {
      throw url.invalid("has a wrong path; give a database's number, or none for a cluster");
    }
    prefix = url.parameter("prefix").orElse("tagyard");
    if (!PREFIX.matcher(prefix).matches()) {
      throw url.invalid("has a wrong prefix; use 1-64 of A-Z a-z 0-9 _ . : -");
    }
    timeout = timeoutOf(url);
    if (!url.parameter("durability").orElse("none").equals("none")) {
      throw url.invalid("has a wrong durability; give none, or leave it out");
    }
    authorities = url.parameter("ca").map(this::authoritiesIn);
  }

  static RedisSettings parse(String text) {
    StoreUrl url = StoreUrl.parse(text);
    // Some clients read a lone name as the password, so this message does not show the URL.
    if (url.user().isPresent() && url.password().isEmpty()) {
      throw new StoreException(
          "the store URL has a user but no password; write user:password@host or :password@host");
    }
    return new RedisSettings(
        url.requireScheme(SCHEMES.toArray(String[]::new))
            .allowParameters("prefix", "ca", "timeout", "durability"));
  }

  private static Duration timeoutOf(StoreUrl url) {
    try {
      Duration timeout = Duration.parse(url.parameter("timeout").orElse("PT5S"));
      if (timeout.compareTo(SHORTEST_TIMEOUT) >= 0 && timeout.compareTo(LONGEST_TIMEOUT) <= 0) {
        return timeout;
      }
    } catch (DateTimeParseException e) {
      // It has the same cure as one that is out of range.
    }
    throw url.invalid("has a wrong timeout; give a duration from PT0.1S to PT1H");
  }

  private Path authoritiesIn(String file) {
    if (!isTls()) {
      throw url.invalid("has a ca but no TLS; start it with rediss");
    }
    if (!new File(file).isFile() || !new File(file).canRead()) {
      throw url.invalid("has a ca that is not a readable file: " + Text.quote(file));
    }
    return Path.of(file).toAbsolutePath();
  }

  /** The server that the URL names. */
  Address seed() {
    return seed;
  }

  String prefix() {
    return prefix;
  }

  Duration timeout() {
    return timeout;
  }

  /** Whether a server that can lose the data is refused. */
  boolean requiresDurability() {
    return url.parameter("durability").isEmpty();
  }

  boolean isCluster() {
    return url.scheme().endsWith("+cluster");
  }

  boolean isTls() {
    return url.scheme().startsWith("rediss");
  }

  /** The password stays out of the connection string, which the client may quote. */
  RedisOptions optionsFor(Address node) {
    var net =
        new NetClientOptions()
            .setTcpKeepAlive(true)
            .setSsl(isTls())
            .setHostnameVerificationAlgorithm("HTTPS");
    authorities.ifPresent(
        file -> net.setTrustOptions(new PemTrustOptions().addCertPath(file.toString())));
    // A cluster may announce addresses under a certificate that names only the URL's host.
    if (isTls()
        && node.isIpAddress()
        && HOST_NAME.matcher(seed.host()).matches()
        && !seed.isIpAddress()) {
      net.setSslEngineOptions(new NamedTls(new SNIHostName(seed.host())));
    }
    var options =
        new RedisOptions()
            .setNetClientOptions(net)
            .setConnectionString(
                (isTls() ? "rediss://" : "redis://")
                    + node
                    + (database.equals("0") ? "" : "/" + database));
    url.user().ifPresent(options::setUser);
    url.password().ifPresent(options::setPassword);
    return options;
  }

  /** The URL, without its password. */
  @Override
  public String toString() {
    return url.toString();
  }
}
