package dev.tagyard.redis;

import dev.tagyard.port.StoreException;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Set;

/** At start, refuses a server that cannot hold a store, or that would lose it. */
final class ServerCheck {
  private static final int OLDEST_VERSION = 7;

  private ServerCheck() {}

  /** It blocks. */
  static void run(Client client, RedisSettings settings) {
    requireSuitable(
        Client.await(client.sendTo(settings.seed(), Request.cmd(Command.HELLO).arg(3))), settings);
    Set<Address> primaries = Client.await(client.discover());
    if (settings.requiresDurability()) {
      DurabilityCheck.run(client, primaries);
    }
  }

  private static void requireSuitable(Response hello, RedisSettings settings) {
    String version = hello.get("version").toString();
    String mode = hello.get("mode").toString();
    String server = "Redis at " + settings;
    if (Integer.parseInt(version.split("\\.", 2)[0]) < OLDEST_VERSION) {
      throw new StoreException(
          server + " is version " + version + "; use " + OLDEST_VERSION + " or later, or Valkey");
    }
    if (mode.equals("cluster") && !settings.isCluster()) {
      throw new StoreException(server + " is part of a cluster; add +cluster to the URL's scheme");
    }
    if (!mode.equals("cluster") && settings.isCluster()) {
      throw new StoreException(
          server + " is not part of a cluster; drop +cluster from the URL's scheme");
    }
  }
}
