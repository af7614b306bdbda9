package dev.tagyard.postgres;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.port.StoreUrl;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A network between a store and its server, which a test can make lose replies or parameters. */
final class Relay implements AutoCloseable {
  private static final Set<String> FORWARDED =
      Set.of("user", "database", "application_name", "replication", "options");

  private final StoreUrl target;
  private final NetClient client = Client.HOSTS_VERTX.createNetClient();
  private final NetServer server = Client.HOSTS_VERTX.createNetServer();
  private final Set<NetSocket> connections = ConcurrentHashMap.newKeySet();
  private volatile boolean silent;
  private volatile boolean dropsParameters;

  Relay(String url) {
    target = StoreUrl.parse(url);
    server.connectHandler(this::relay).listen(0, LocalProcess.HOST).await();
  }

  /** The same store URL, by way of this relay. */
  String reroute(String url) {
    return url.replaceFirst("@[^/]*", "@" + LocalProcess.HOST + ":" + server.actualPort());
  }

  void loseReplies() {
    silent = true;
  }

  /** As Neon does. It cannot see through TLS. */
  void dropStartUpParameters() {
    dropsParameters = true;
  }

  void mend() {
    silent = false;
  }

  Set<NetSocket> connections() {
    return Set.copyOf(connections);
  }

  @Override
  public void close() {
    server.close().await();
    client.close().await();
  }

  private Handler<Buffer> forwardingTo(NetSocket postgres) {
    var isStartUp = new AtomicBoolean(dropsParameters);
    return sent -> postgres.write(isStartUp.getAndSet(false) ? withFewerParameters(sent) : sent);
  }

  /** The message is its length, a version, and names and values that each end with a zero. */
  private static Buffer withFewerParameters(Buffer startUp) {
    String[] texts = startUp.getString(8, startUp.length()).split("\0", -1);
    Buffer kept = Buffer.buffer().appendInt(0).appendInt(startUp.getInt(4));
    for (int i = 0; !texts[i].isEmpty(); i += 2) {
      if (FORWARDED.contains(texts[i])) {
        kept.appendString(texts[i] + "\0" + texts[i + 1] + "\0");
      }
    }
    kept.appendString("\0");
    return kept.setInt(0, kept.length());
  }

  private void relay(NetSocket store) {
    connections.add(store);
    store.pause();
    client
        .connect(target.port().orElse(5432), target.host().orElseThrow())
        .onSuccess(
            postgres -> {
              store.handler(forwardingTo(postgres)).exceptionHandler(reset -> store.close());
              store.closeHandler(
                  nothing -> {
                    connections.remove(store);
                    postgres.close();
                  });
              postgres.handler(
                  reply -> {
                    if (!silent) {
                      store.write(reply);
                    }
                  });
              postgres.closeHandler(
                  nothing -> {
                    if (!silent) {
                      store.close();
                    }
                  });
              store.resume();
            });
  }
}
