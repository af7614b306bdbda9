package dev.tagyard.postgres;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a store's connections share, and what they have learnt about the way to the server. */
final class Connector {
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Driver driver;
  private final Address address;
  private final Duration timeout;
  private final Duration connectTimeout;
  private final List<String> hosts;
  private final PrimaryCheck primary;
  private final boolean detectsPooler;
  private volatile boolean throughPooler;
  private int host;

  Connector(Driver driver, PostgresUrl url, Duration timeout) {
    this(
        driver,
        url.address(),
        timeout,
        url.connectTimeout().orElse(timeout),
        url.hosts().stream().map(PostgresUrl.Host::toString).toList(),
        new PrimaryCheck(url.needsWrites()),
        url.pooler());
  }

  /** For a driver that finds the server by itself. */
  Connector(Driver driver, Address address, Duration timeout) {
    this(
        driver,
        address,
        timeout,
        timeout,
        List.of(address.toString()),
        new PrimaryCheck(false),
        Optional.of(false));
  }

  private Connector(
      Driver driver,
      Address address,
      Duration timeout,
      Duration connectTimeout,
      List<String> hosts,
      PrimaryCheck primary,
      Optional<Boolean> pooler) {
    this.driver = driver;
    this.address = address;
    this.timeout = timeout;
    this.connectTimeout = connectTimeout;
    this.hosts = hosts;
    this.primary = primary;
    detectsPooler = pooler.isEmpty();
    throughPooler = pooler.orElse(false);
  }

  Driver driver() {
    return driver;
  }

  Address address() {
    return address;
  }

  /** How long to wait for a free connection, a lock or a small read. */
  Duration timeout() {
    return timeout;
  }

  Duration connectTimeout() {
    return connectTimeout;
  }

  PrimaryCheck primary() {
    return primary;
  }

  /** The hosts, as messages name them. */
  List<String> hosts() {
    return hosts;
  }

  /** The place of the host to try first. Used only on the driver's thread. */
  int host() {
    return host;
  }

  void prefer(int primaryHost) {
    host = primaryHost;
  }

  boolean isThroughPooler() {
    return throughPooler;
  }

  /** Returns whether it is believed: the URL has the last word. */
  boolean reportPooler() {
    throughPooler |= detectsPooler;
    return detectsPooler;
  }

  /** A pooler may give the answers to a pipeline's later statements to another client. */
  boolean pipelines() {
    return driver.pipelines() && !throughPooler;
  }

  /** {@code LISTEN} would stay on a connection that others go on to use. */
  boolean mayListen() {
    return driver.ownsConnections() && !throughPooler;
  }
}
