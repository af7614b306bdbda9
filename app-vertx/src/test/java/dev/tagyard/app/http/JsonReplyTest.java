package dev.tagyard.app.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.JsonWriter;
import dev.tagyard.domain.Page;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Replies that the engine gives only under a backlog, or never. */
class JsonReplyTest {
  private final Vertx vertx = Vertx.vertx();

  @AfterEach
  void close() {
    vertx.close().await();
  }

  @Test
  void aPageSaysAsOfWhenOnlyIfItTrailsTheClock() throws Exception {
    var trailing = new Page<>(List.of("a"), null, null, Instant.parse("2030-01-01T00:00:00Z"));
    var current = new Page<>(List.of("a"), null, null, null);

    assertThat(
            fetch(JsonReply.page(trailing, JsonGenerator::writeString))
                .headers()
                .firstValue("Tagyard-As-Of"))
        .contains("2030-01-01T00:00:00Z");
    assertThat(
            fetch(JsonReply.page(current, JsonGenerator::writeString))
                .headers()
                .firstValue("Tagyard-As-Of"))
        .isEmpty();
  }

  @Test
  void aListOfManyChunksArrivesWhole() throws Exception {
    List<String> items = Stream.of("a", "b", "c", "d").map(it -> it.repeat(100_000)).toList();

    assertThat(fetch(JsonReply.items(items, JsonGenerator::writeString)).body())
        .isEqualTo("{\"items\":[\"" + String.join("\",\"", items) + "\"]}");
  }

  @Test
  void aListThatFailsHalfwayNeverPassesForWhole() {
    JsonWriter<Integer> failing =
        (json, item) -> {
          if (item == 2) {
            throw new IOException("planted");
          }
          json.writeString("x".repeat(100_000));
        };

    assertThatThrownBy(() -> fetch(JsonReply.items(List.of(1, 2), failing)))
        .isInstanceOf(IOException.class);
  }

  private HttpResponse<String> fetch(Reply reply) throws IOException, InterruptedException {
    int port =
        vertx
            .createHttpServer()
            .requestHandler(
                request ->
                    new Exchange(new RequestTrace(request))
                        .answer(() -> CompletableFuture.completedFuture(reply)))
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port))
            .version(HttpClient.Version.HTTP_1_1);
    return HttpClient.newHttpClient().send(request.build(), BodyHandlers.ofString());
  }
}
