package dev.tagyard.postgres;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.port.StoreUrl;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A network between a store and its server, which a test can make lose the server's replies. */
final class Relay implements AutoCloseable {
  private final StoreUrl target;
  private final NetClient client = Client.HOSTS_VERTX.createNetClient();
  private final NetServer server = Client.HOSTS_VERTX.createNetServer();
  private final Set<NetSocket> connections = ConcurrentHashMap.newKeySet();
  private volatile boolean silent;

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

  private void relay(NetSocket store) {
    connections.add(store);
    store.pause();
    client
        .connect(target.port().orElse(5432), target.host().orElseThrow())
        .onSuccess(
            postgres -> {
              store.handler(postgres::write).exceptionHandler(reset -> store.close());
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
