package dev.tagyard.redis;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.port.StoreException;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Refuses servers that keep no append-only file or may evict Tagyard's keys. It decides from INFO,
 * since hosted servers often forbid CONFIG.
 */
final class DurabilityCheck {
  private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
  private static final String OPT_OUT =
      ", or add durability=none to the store URL if the data may be lost";

  private DurabilityCheck() {}

  /** It blocks. One error names every primary that needs a change. */
  static void run(Client client, Collection<Address> primaries) {
    List<String> problems = new ArrayList<>();
    for (Address primary : primaries) {
      Map<String, String> info = info(client, primary);
      String server = "Redis at " + primary;
      // INFO calls the append-only file off while the server replays it.
      if ("1".equals(info.get("loading"))) {
        throw new StoreException(server + " is still LOADING its data; start again once it has");
      }
      if (!"1".equals(info.get("aof_enabled"))) {
        problems.add(
            server
                + " keeps no append-only file, so a crash loses acknowledged writes:"
                + " run CONFIG SET appendonly yes appendfsync always");
      }
      if (mayEvict(info)) {
        problems.add(
            server
                + " may evict Tagyard's keys when it is full:"
                + " run CONFIG SET maxmemory-policy noeviction");
      }
    }
    if (!problems.isEmpty()) {
      throw new StoreException(
          String.join("; ", problems) + "; then keep that with CONFIG REWRITE" + OPT_OUT);
    }
    primaries.forEach(primary -> warnUnlessSynced(client, primary));
  }

  /** A volatile policy evicts only keys that expire, and Tagyard has none. */
  private static boolean mayEvict(Map<String, String> info) {
    String policy = info.getOrDefault("maxmemory_policy", "");
    return !policy.equals("noeviction")
        && !policy.startsWith("volatile-")
        && !"0".equals(info.get("maxmemory"));
  }

  private static Map<String, String> info(Client client, Address node) {
    Request request = Request.cmd(Command.INFO).arg("memory").arg("persistence");
    try {
      return Client.await(client.sendTo(node, request))
          .toString()
          .lines()
          .map(line -> line.split(":", 2))
          .filter(sides -> sides.length == 2)
          .collect(toMap(sides -> sides[0], sides -> sides[1], (first, second) -> first));
    } catch (StoreException e) {
      if (e.getCause() instanceof Failure failure && !failure.isOutage()) {
        throw new StoreException(
            "Redis at %s does not show whether it keeps its data (%s): allow INFO, as ACL SETUSER NAME +info does%s"
                .formatted(node, failure.reason(), OPT_OUT),
            e);
      }
      throw e;
    }
  }

  /** INFO does not show this setting. */
  private static void warnUnlessSynced(Client client, Address node) {
    String fsync =
        client
            .sendTo(node, Request.cmd(Command.CONFIG).arg("GET").arg("appendfsync"))
            .thenApply(reply -> Objects.toString(reply.get("appendfsync"), "hidden"))
            .exceptionally(refused -> "hidden")
            .join();
    if (!fsync.equals("always")) {
      LOG.log(
          System.Logger.Level.WARNING,
          "On Redis at %s appendfsync is %s; unless it is always, a power cut loses the latest writes"
              .formatted(node, fsync));
    }
  }
}
