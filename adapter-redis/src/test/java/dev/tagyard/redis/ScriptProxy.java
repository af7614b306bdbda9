package dev.tagyard.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tagyard.contract.server.LocalProcess;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A proxy to a server or a cluster, which can hold a connection just before it runs a script. */
final class ScriptProxy implements AutoCloseable {
  static final int NEVER = -1;

  private static final Pattern SCRIPT_CALL =
      Pattern.compile("(?i)\\*(\\d+)\r\n\\$7\r\nevalsha\r\n");

  private final String url;
  private final NetClient upstream = RedisFactory.VERTX.createNetClient();
  private final Map<Address, NetServer> listeners = new ConcurrentHashMap<>();
  private final AtomicInteger scriptsToPass;
  private final AtomicInteger mostArguments = new AtomicInteger();
  private final CompletableFuture<Void> held = new CompletableFuture<>();
  private final Promise<Void> released = Promise.promise();

  /** Holds the script that follows the first {@code scriptsToPass}, on whichever node. */
  ScriptProxy(String serverUrl, int scriptsToPass) {
    this.scriptsToPass = new AtomicInteger(scriptsToPass);
    try (Client client = RedisFactory.connect(serverUrl)) {
      client.discover().join().forEach(this::portFor);
    }
    int port = portFor(RedisSettings.parse(serverUrl).seed());
    url = serverUrl.replaceFirst("(//(?:[^/@]*@)?)[^/?]+", "$1" + LocalProcess.HOST + ":" + port);
  }

  String url() {
    return url;
  }

  CompletableFuture<Void> held() {
    return held;
  }

  void release() {
    released.complete();
  }

  int mostArguments() {
    return mostArguments.get();
  }

  private int portFor(Address target) {
    return listeners
        .computeIfAbsent(
            target,
            unused ->
                RedisFactory.VERTX
                    .createNetServer()
                    .connectHandler(node -> accept(node, target))
                    .listen(0, LocalProcess.HOST)
                    .await())
        .actualPort();
  }

  private void accept(NetSocket node, Address target) {
    node.pause();
    upstream
        .connect(target.port(), target.host())
        .onSuccess(
            redis -> {
              redis.handler(reply -> node.write(announcingProxies(reply)));
              redis.closeHandler(unused -> node.close());
              node.handler(request -> forward(request, node, redis)).resume();
            });
  }

  /** Replaces the addresses in a reply to {@code CLUSTER SLOTS}, so that no call goes round. */
  private Buffer announcingProxies(Buffer reply) {
    String text = reply.toString(ISO_8859_1);
    for (var listener : listeners.entrySet()) {
      var proxy = new Address(LocalProcess.HOST, listener.getValue().actualPort());
      text = text.replace(announced(listener.getKey()), announced(proxy));
    }
    return Buffer.buffer(text.getBytes(ISO_8859_1));
  }

  private static String announced(Address node) {
    return "$%d\r\n%s\r\n:%d\r\n".formatted(node.host().length(), node.host(), node.port());
  }

  private void forward(Buffer request, NetSocket node, NetSocket redis) {
    Matcher call = SCRIPT_CALL.matcher(request.toString(ISO_8859_1));
    if (call.find()) {
      mostArguments.accumulateAndGet(Integer.parseInt(call.group(1)), Math::max);
      if (scriptsToPass.getAndDecrement() == 0) {
        node.pause();
        released
            .future()
            .compose(unused -> redis.write(request))
            .onSuccess(unused -> node.resume());
        held.complete(null);
        return;
      }
    }
    redis.write(request);
  }

  @Override
  public void close() {
    listeners.values().forEach(listener -> listener.close().await());
    upstream.close().await();
  }
}
