package dev.tagyard.postgres;

import static dev.tagyard.postgres.UrlParameters.choice;
import static dev.tagyard.postgres.UrlParameters.number;

import dev.tagyard.port.StoreUrl;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a store URL says. Its parameters mean what they do to libpq, where that has them. */
final class PostgresUrl {
  private static final int DEFAULT_PORT = 5432;
  private static final int MAX_CONNECT_SECONDS = 600;
  private static final Pattern SEVERAL_HOSTS =
      Pattern.compile(
          "(?s)(?<before>[^/]*//(?:[^/?]*@)?)(?<hosts>[^/?@,]*,[^/?@]*)(?<after>[/?].*|)");

  record Host(String name, int port) {
    @Override
    public String toString() {
      return (name.contains(":") ? "[" + name + "]" : name) + ":" + port;
    }
  }

  private final StoreUrl url;
  private final List<Host> hosts;
  private final String user;
  private final Address address;
  private final Tls tls;
  private final int poolSize;
  private final Optional<Duration> connectTimeout;
  private final Optional<Boolean> pooler;
  private final boolean needsWrites;

  private PostgresUrl(List<StoreUrl> eachHost) {
    url =
        eachHost
            .get(0)
            .requireScheme("postgresql", "postgres")
            .allowParameters(
                "schema",
                "pool_size",
                "pgbouncer",
                "sslmode",
                "sslrootcert",
                "sslnegotiation",
                "channel_binding",
                "target_session_attrs",
                "connect_timeout",
                "application_name",
                "options");
    String schema = url.parameter("schema").orElse(Address.DEFAULT_SCHEMA);
    if (!Address.isSchema(schema)) {
      throw url.invalid("has an " + Address.INVALID_SCHEMA);
    }
    user = url.user().orElseThrow(() -> url.invalid("has no user; write user@host"));
    hosts = eachHost.stream().map(PostgresUrl::hostOf).toList();
    address = new Address(hosts.size() == 1 ? url.toString() : nameWithAllHosts(), schema);
    tls = Tls.of(url);
    poolSize = number(url, "pool_size", Pools.MIN_SIZE, Pools.MAX_SIZE).orElse(Pools.DEFAULT_SIZE);
    connectTimeout =
        number(url, "connect_timeout", 1, MAX_CONNECT_SECONDS).map(Duration::ofSeconds);
    pooler = choice(url, "pgbouncer", "true", "false").map(Boolean::valueOf);
    String target = choice(url, "target_session_attrs", "any", "primary", "read-write").orElse("");
    needsWrites = target.equals("read-write") || hosts.size() > 1;
  }

  static PostgresUrl parse(String text) {
    Matcher several = SEVERAL_HOSTS.matcher(text);
    Stream<String> eachHost =
        several.matches()
            ? Stream.of(several.group("hosts").split(",", -1))
                .map(host -> several.group("before") + host + several.group("after"))
            : Stream.of(text);
    return new PostgresUrl(eachHost.map(StoreUrl::parse).toList());
  }

  Address address() {
    return address;
  }

  List<Host> hosts() {
    return hosts;
  }

  String user() {
    return user;
  }

  String password() {
    return url.password().orElse("");
  }

  String database() {
    return url.path().orElse(user);
  }

  Tls tls() {
    return tls;
  }

  int poolSize() {
    return poolSize;
  }

  Optional<Duration> connectTimeout() {
    return connectTimeout;
  }

  /** Whether it leads to a pooler, if it says. */
  Optional<Boolean> pooler() {
    return pooler;
  }

  /** Whether a read-only server is to be passed over from the start. */
  boolean needsWrites() {
    return needsWrites;
  }

  /** What to send at start-up. Nothing rests on these, since a proxy may drop them. */
  Map<String, String> startUpParameters() {
    Map<String, String> parameters = new HashMap<>();
    parameters.put("application_name", url.parameter("application_name").orElse("tagyard"));
    url.parameter("options").ifPresent(options -> parameters.put("options", options));
    return parameters;
  }

  private static Host hostOf(StoreUrl url) {
    return new Host(
        url.host().orElseThrow(() -> url.invalid("has no host")), url.port().orElse(DEFAULT_PORT));
  }

  private String nameWithAllHosts() {
    String all = hosts.stream().map(Host::toString).collect(Collectors.joining(","));
    return (url.scheme() + "://" + user + "@" + all + "/" + database())
        .replaceAll("\\p{Cntrl}", "?");
  }
}
