package dev.tagyard.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  @Test
  void withoutItsStoreAServerIsAliveButNotReady() {
    try (var server = TestServer.start()) {
      Api api = server.newTenant();
      api.get("/health/ready").expect(200);

      server.app().store().close();

      api.get("/health/live").expect(200);
      for (Answer answer :
          List.of(
              api.get("/health/ready"),
              api.get("entities/doc/1"),
              api.get("tags/a"),
              api.get("events"),
              api.post("entities/doc/1/tags", "{tags: ['a']}"))) {
        assertThat(answer.refused(503, "store-unavailable").header("Retry-After")).isEqualTo("1");
      }
    }
  }

  @Test
  void aStopFinishesTheWriteUnderWayAndEndsALongPoll() throws IOException {
    try (var server = TestServer.start("http: {stopTimeout: PT50S}");
        var poll = new RawConnection(server.url());
        var write = new RawConnection(server.url())) {
      // The reply to the first of two requests shows that the server has read both.
      poll.write(
              "GET /health/live HTTP/1.1\r\nHost: localhost\r\n\r\nGET /v1/tenants/quiet/events?wait=PT60S HTTP/1.1\r\nHost: localhost\r\n\r\n")
          .read()
          .expect(200);
      write
          .begin(
              "POST /v1/tenants/acme/entities/doc/1/tags",
              "Content-Type: application/json",
              "Content-Length: 14",
              "Expect: 100-continue")
          .read()
          .expect(100);

      CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);

      poll.read().expect(200).has("{items: []}");
      assertThat(write.write("{\"tags\":[\"a\"]}").read().expect(200).texts("/tags", "/name"))
          .containsExactly("a");
      stopped.join();
      assertThatThrownBy(() -> new RawConnection(server.url()).close())
          .isInstanceOf(ConnectException.class);
    }
  }
}
