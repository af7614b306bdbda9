package dev.tagyard.redis;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.server.Server;
import dev.tagyard.port.Store;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sandboxes that are key prefixes on one server or cluster. */
public record RedisFactory(String name, Supplier<String> serverUrl) implements StoreFactory {
  static final Vertx VERTX =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2).setUseDaemonThread(true));

  /** Long, since a busy machine can keep a healthy server silent. */
  private static final String PATIENCE = "PT60S";

  static final String PATIENT = "timeout=" + PATIENCE;

  /** For the evaluation: a test server that syncs each write, as the other stores do. */
  public RedisFactory() {
    this("Redis", () -> RedisServer.sharedDurable().url());
  }

  @Override
  public Optional<StoreFactory> at(String url) {
    if (RedisSettings.SCHEMES.stream().noneMatch(scheme -> url.startsWith(scheme + ":"))) {
      return Optional.empty();
    }
    return Optional.of(
        new RedisFactory(
            RedisSettings.parse(url).isCluster() ? "Redis Cluster" : "Redis", () -> url));
  }

  @Override
  public boolean sendsWakeUps() {
    return true;
  }

  @Override
  public Sandbox newSandbox() {
    Server server = serverUrl::get;
    Server patient = () -> server.urlWith("timeout", PATIENCE);
    var keys = new Keys("tagyard-test-" + UUID.randomUUID());
    return new Prefix(patient.urlWith("prefix", keys.prefix()), keys);
  }

  static Client connect(String url) {
    return Client.start(VERTX, RedisSettings.parse(url));
  }

  /** Every key on any primary that starts with the prefix. */
  static List<String> keysUnder(Client client, String prefix) {
    return client.discover().join().stream()
        .flatMap(node -> keysOn(node, client, prefix).stream())
        .toList();
  }

  private static List<String> keysOn(Address node, Client client, String prefix) {
    Set<String> found = new LinkedHashSet<>();
    String cursor = "0";
    do {
      Request scan =
          Request.cmd(Command.SCAN)
              .arg(cursor)
              .arg("MATCH")
              .arg(prefix + "*")
              .arg("COUNT")
              .arg(10_000);
      Response page = client.sendTo(node, scan).join();
      page.get(1).forEach(key -> found.add(key.toString()));
      cursor = page.get(0).toString();
    } while (!cursor.equals("0"));
    return List.copyOf(found);
  }

  private record Prefix(String url, Keys keys) implements Sandbox {
    @Override
    public Store open() {
      return RedisStore.open(VERTX, url);
    }

    @Override
    public void stampFormat(int format) {
      try (Client client = connect(url)) {
        client.send(Command.SET, keys.format(), List.of(Integer.toString(format))).join();
      }
    }

    @Override
    public String describe() {
      var settings = RedisSettings.parse(url);
      try (Client client = connect(url)) {
        String info =
            Client.await(client.sendTo(settings.seed(), Request.cmd(Command.INFO))).toString();
        Stream<String> facts =
            info.lines().filter(line -> line.matches("((redis|valkey)_version|aof_enabled):.*"));
        return settings
            + ", "
            + facts.collect(Collectors.joining(", ")).replace(':', '=')
            + syncing(client, settings);
      }
    }

    /** Hosted services refuse CONFIG. */
    private static String syncing(Client client, RedisSettings settings) {
      return client
          .sendTo(settings.seed(), Request.cmd(Command.CONFIG).arg("GET").arg("appendfsync"))
          .thenApply(reply -> ", appendfsync=" + reply.get("appendfsync"))
          .exceptionally(refused -> "")
          .join();
    }

    @Override
    public OptionalLong storedBytes() {
      try (Client client = connect(url)) {
        long bytes = 0;
        for (Address node : client.discover().join()) {
          for (List<String> chunk : Chunks.of(keysOn(node, client, keys.prefix() + ":"), 1_000)) {
            var sizes = chunk.stream().map(key -> client.sendTo(node, usageOf(key))).toList();
            bytes += sizes.stream().mapToLong(size -> size.join().toLong()).sum();
          }
        }
        return OptionalLong.of(bytes);
      }
    }

    private static Request usageOf(String key) {
      return Request.cmd(Command.MEMORY).arg("USAGE").arg(key).arg("SAMPLES").arg(0);
    }

    @Override
    public void close() {
      try (Client client = connect(url)) {
        for (List<String> chunk : Chunks.of(keysUnder(client, keys.prefix() + ":"), 1_000)) {
          chunk.stream()
              .map(key -> client.send(Command.UNLINK, key, List.of()))
              .toList()
              .forEach(CompletableFuture::join);
        }
      }
    }
  }
}
