package dev.tagyard.redis;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.port.Store;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sandboxes that are key prefixes on one server or cluster. */
public record RedisFactory(String name, Supplier<String> serverUrl) implements StoreFactory {
  static final Vertx VERTX =
      Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2).setUseDaemonThread(true));

  /** Long, since a busy machine can keep a healthy server silent. */
  static final String PATIENT = "timeout=PT60S";

  @Override
  public Sandbox newSandbox() {
    String server = serverUrl.get();
    var keys = new Keys("tagyard-test-" + UUID.randomUUID());
    return new Prefix(
        server + (server.contains("?") ? "&" : "?") + PATIENT + "&prefix=" + keys.prefix(), keys);
  }

  static Client connect(String url) {
    return Client.start(VERTX, RedisSettings.parse(url));
  }

  /** Every key on any primary that starts with the prefix. */
  static List<String> keysUnder(Client client, String prefix) {
    List<String> found = new ArrayList<>();
    for (Address node : client.discover().join()) {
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
    }
    return found;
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
