package dev.tagyard.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tagyard.contract.server.LocalProcess;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A proxy to one server, which can hold a connection just before it runs a script. */
final class ScriptProxy implements AutoCloseable {
  static final int NEVER = -1;

  private static final Pattern SCRIPT_CALL =
      Pattern.compile("(?i)\\*(\\d+)\r\n\\$7\r\nevalsha\r\n");

  private final String url;
  private final URI target;
  private final NetClient upstream = RedisFactory.VERTX.createNetClient();
  private final NetServer server = RedisFactory.VERTX.createNetServer();
  private final AtomicInteger scriptsToPass;
  private final AtomicInteger mostArguments = new AtomicInteger();
  private final CompletableFuture<Void> held = new CompletableFuture<>();
  private final Promise<Void> released = Promise.promise();

  /** Holds the script that follows the first {@code scriptsToPass}. */
  ScriptProxy(String serverUrl, int scriptsToPass) {
    this.scriptsToPass = new AtomicInteger(scriptsToPass);
    target = URI.create(serverUrl);
    int port =
        server.connectHandler(this::accept).listen(0, LocalProcess.HOST).await().actualPort();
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

  private void accept(NetSocket node) {
    node.pause();
    upstream
        .connect(target.getPort() < 0 ? 6379 : target.getPort(), target.getHost())
        .onSuccess(
            redis -> {
              redis.pipeTo(node);
              node.handler(request -> forward(request, node, redis)).resume();
            });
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
    server.close().await();
    upstream.close().await();
  }
}
