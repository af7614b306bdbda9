package dev.tagyard.faults.cluster;

import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.RedisCluster;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.server.Server;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A run's private store. */
final class StoreProcess implements AutoCloseable {
  private static final Pattern ADDRESS =
      Pattern.compile(Pattern.quote(LocalProcess.HOST) + ":(\\d+)");

  private final StoreKind kind;
  private final Server server;
  private final Runnable crash;

  private StoreProcess(StoreKind kind, Server server, Runnable crash) {
    this.kind = kind;
    this.server = server;
    this.crash = crash;
  }

  static StoreProcess start(StoreKind kind) {
    return switch (kind) {
      case SQLITE -> {
        Path folder = Folders.temporary("sqlite");
        yield unkillable(
            kind,
            Server.started("sqlite:" + folder.resolve("faults.db"), () -> Folders.delete(folder)));
      }
      case POSTGRESQL -> {
        PostgresServer postgres = PostgresServer.durable();
        yield new StoreProcess(
            kind,
            postgres,
            () -> {
              postgres.kill();
              postgres.restart();
            });
      }
      case POSTGRESQL_STANDBY -> {
        var pair = new ReplicatedPostgres();
        yield new StoreProcess(kind, pair, pair::crash);
      }
      case REDIS, FORGETFUL_REDIS -> {
        RedisServer redis =
            kind == StoreKind.REDIS ? RedisServer.durable() : RedisServer.inMemory();
        yield new StoreProcess(kind, redis, () -> crash(redis));
      }
      case REDIS_CLUSTER -> {
        RedisCluster cluster = RedisCluster.start();
        var crashes = new AtomicInteger();
        yield new StoreProcess(
            kind,
            cluster,
            () -> {
              crash(cluster.nodes().get(crashes.getAndIncrement() % cluster.nodes().size()));
              cluster.awaitHealthy();
            });
      }
      case DYNAMODB -> {
        Server moto = DynamoDbServer.local();
        yield unkillable(kind, Server.started(DynamoDbServer.urlOf(moto, "faults"), moto::close));
      }
    };
  }

  private static StoreProcess unkillable(StoreKind kind, Server server) {
    Runnable refuse =
        () -> {
          throw new IllegalStateException("this store has no process that may be killed");
        };
    return new StoreProcess(kind, server, refuse);
  }

  private static void crash(RedisServer redis) {
    redis.kill();
    redis.restart();
  }

  String url() {
    return server.url();
  }

  int port() {
    return ADDRESS
        .matcher(url())
        .results()
        .map(found -> Integer.parseInt(found.group(1)))
        .findFirst()
        .orElseThrow();
  }

  /** The URL by way of the proxy, if the store can have one. */
  String urlThrough(Proxy proxy) {
    return kind.canBeProxied()
        ? ADDRESS.matcher(url()).replaceFirst(LocalProcess.HOST + ":" + proxy.port())
        : url();
  }

  void snapshot() {
    if (kind == StoreKind.FORGETFUL_REDIS) {
      ((RedisServer) server).command("SAVE");
    }
  }

  synchronized void crash() {
    crash.run();
  }

  void failOver() {
    ((ReplicatedPostgres) server).failOver();
  }

  @Override
  public void close() {
    server.close();
  }
}
