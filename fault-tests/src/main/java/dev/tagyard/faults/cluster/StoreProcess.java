package dev.tagyard.faults.cluster;

import dev.tagyard.contract.server.DynamoDbServer;
import dev.tagyard.contract.server.Folders;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.RedisServer;
import dev.tagyard.contract.server.Server;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A run's private store. */
final class StoreProcess implements AutoCloseable {
  private static final Pattern ADDRESS =
      Pattern.compile(Pattern.quote(LocalProcess.HOST) + ":(\\d+)");

  private final Server server;
  private final Runnable kill;
  private final Runnable restart;
  private final Runnable snapshot;

  private StoreProcess(Server server, Runnable kill, Runnable restart, Runnable snapshot) {
    this.server = server;
    this.kill = kill;
    this.restart = restart;
    this.snapshot = snapshot;
  }

  static StoreProcess start(StoreKind kind) {
    return switch (kind) {
      case SQLITE -> {
        Path folder = Folders.temporary("sqlite");
        yield unkillable(
            Server.started("sqlite:" + folder.resolve("faults.db"), () -> Folders.delete(folder)));
      }
      case POSTGRESQL -> {
        PostgresServer postgres = PostgresServer.durable();
        yield new StoreProcess(postgres, postgres::kill, postgres::restart, () -> {});
      }
      case REDIS -> {
        RedisServer redis = RedisServer.durable();
        yield new StoreProcess(redis, redis::kill, redis::restart, () -> {});
      }
      case FORGETFUL_REDIS -> {
        RedisServer redis = RedisServer.inMemory();
        yield new StoreProcess(redis, redis::kill, redis::restart, () -> redis.command("SAVE"));
      }
      case DYNAMODB -> {
        Server moto = DynamoDbServer.local();
        yield unkillable(Server.started(DynamoDbServer.urlOf(moto, "faults"), moto::close));
      }
    };
  }

  private static StoreProcess unkillable(Server server) {
    Runnable refuse =
        () -> {
          throw new IllegalStateException("this store has no process that may be killed");
        };
    return new StoreProcess(server, refuse, refuse, () -> {});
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

  /** The URL by way of the proxy. That of a file stays as it is. */
  String urlThrough(Proxy proxy) {
    return ADDRESS.matcher(url()).replaceFirst(LocalProcess.HOST + ":" + proxy.port());
  }

  void snapshot() {
    snapshot.run();
  }

  synchronized void crash() {
    kill.run();
    restart.run();
  }

  @Override
  public void close() {
    server.close();
  }
}
