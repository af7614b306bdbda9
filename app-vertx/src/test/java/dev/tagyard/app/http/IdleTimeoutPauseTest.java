package dev.tagyard.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class IdleTimeoutPauseTest {
  private final Vertx vertx = Vertx.vertx();
  private final CompletableFuture<Void> paused = new CompletableFuture<>();
  private final CompletableFuture<Void> work = new CompletableFuture<>();

  @AfterEach
  void stop() {
    vertx.close().await();
  }

  @Test
  void aConnectionOutlivesTheIdleTimeOutOnlyWhileItsWorkRuns() throws IOException {
    int port = listen();
    try (var working = new Socket(InetAddress.getLoopbackAddress(), port)) {
      working.getOutputStream().write("GET / HTTP/1.1\r\nHost: test\r\n\r\n".getBytes(UTF_8));
      paused.join();
      try (var silent = new Socket(InetAddress.getLoopbackAddress(), port)) {
        assertThat(silent.getInputStream().read())
            .as("a younger connection is closed")
            .isEqualTo(-1);
      }

      work.complete(null);

      // This read ends only when the idle time-out applies again.
      assertThat(new String(working.getInputStream().readAllBytes(), UTF_8)).endsWith("done");
    }
  }

  private int listen() {
    HttpServer server =
        vertx
            .createHttpServer(
                new HttpServerOptions().setIdleTimeout(1).setHttp2ClearTextEnabled(false))
            .requestHandler(
                request -> {
                  IdleTimeoutPause.during(request.connection(), work);
                  work.thenRun(() -> request.response().end("done"));
                  paused.complete(null);
                });
    return server.listen(0, "127.0.0.1").await().actualPort();
  }
}
