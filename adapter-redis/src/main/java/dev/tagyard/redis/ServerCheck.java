package dev.tagyard.redis;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.port.StoreException;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** At start, refuses a server that cannot hold a store, and warns of settings that lose data. */
final class ServerCheck {
  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
  private static final int OLDEST_VERSION = 7;

  private ServerCheck() {}

  /** It blocks. */
  static void run(Client client, RedisSettings settings) {
    requireSuitable(
        Client.await(client.sendTo(settings.seed(), Request.cmd(Command.HELLO).arg(3))), settings);
    for (Address primary : Client.await(client.discover())) {
      List<String> risks = risks(client, primary);
      if (!risks.isEmpty()) {
        LOG.log(
            System.Logger.Level.WARNING,
            "Redis at " + primary + " could lose data: " + String.join("; ", risks));
      }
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
    if (!settings.isCluster() && !Objects.toString(hello.get("role")).equals("master")) {
      throw new StoreException(server + " is not a primary; name the server that takes writes");
    }
  }

  private static List<String> risks(Client client, Address node) {
    List<String> risks = new ArrayList<>();
    try {
      Map<String, String> info = info(client, node);
      String policy = info.get("maxmemory_policy");
      if (!"noeviction".equals(policy)
          && !"0".equals(info.get("maxmemory"))
          && !String.valueOf(policy).startsWith("volatile-")) {
        risks.add(
            "maxmemory-policy " + policy + " evicts tags when memory is full, so set noeviction");
      }
      // INFO calls the append-only file off while the server replays it.
      boolean appends =
          "1".equals(info.get("loading"))
              ? setting(client, node, "appendonly").equals("yes")
              : "1".equals(info.get("aof_enabled"));
      if (!appends) {
        risks.add("appendonly is off, so a crash loses all since the last snapshot");
        return risks;
      }
      String fsync = setting(client, node, "appendfsync");
      if (!fsync.equals("always")) {
        risks.add(
            "appendfsync is " + fsync + ", not always, so a power cut loses the latest writes");
      }
    } catch (StoreException e) {
      // Hosted servers and ACLs often hide these commands.
      risks.add("its settings could not all be read (" + e.getMessage() + ")");
    }
    return risks;
  }

  private static String setting(Client client, Address node, String name) {
    Request request = Request.cmd(Command.CONFIG).arg("GET").arg(name);
    return Objects.toString(Client.await(client.sendTo(node, request)).get(name));
  }

  private static Map<String, String> info(Client client, Address node) {
    return Client.await(
            client.sendTo(node, Request.cmd(Command.INFO).arg("memory").arg("persistence")))
        .toString()
        .lines()
        .map(line -> line.split(":", 2))
        .filter(sides -> sides.length == 2)
        .collect(toMap(sides -> sides[0], sides -> sides[1], (first, second) -> first));
  }
}
