package dev.tagyard.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyReaderTest {
  private static final String TAGS = "entities/doc/1/tags";
  private static final String POST = "POST /v1/tenants/raw/" + TAGS;
  private static final String JSON = "Content-Type: application/json";

  @AutoClose
  static final TestServer server =
      TestServer.start("http: {bodyBudgetMiB: 8, bodyTimeout: PT100S}");

  private final Api api = server.newTenant();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                     | empty
          {"tags":["a"]                          | ends too early
          {"tags":["a"]} x                       | not valid JSON
          ["a"]                                  | must be a JSON object
          {"tags":"a"}                           | tags must be a list
          {"tags":[null]}                        | tags[0]
          {}                                     | tags is missing
          {"tags":["a"],"tags":["b"]}            | Duplicate
          {"tags":["a"],"taggr":"ann"}           | 'taggr'
          {"tags":["a"],"tagger":"rule:x"}       | reserved
          {"tags":["a"],"endsAt":"2031-02-30"}   | endsAt '2031-02-30'
          {"tags":["a"],"activeFor":"7d"}        | activeFor '7d'
          {"tags":["a","\\ud800"]}               | U+D800
          """)
  void aMalformedBodyIsRefusedWithItsCauseAndChangesNothing(String body, String cause) {
    api.send("POST", TAGS, body.getBytes(UTF_8)).refused(400, "invalid-request", cause);

    api.get("events").has("{items: []}");
  }

  @Test
  void onlyUncompressedUtf8JsonIsRead() {
    api.with("Content-Type", "multipart/form-data; boundary=x")
        .post(TAGS, "{}")
        .refused(415, "unsupported-media-type", "application/json");
    api.with("Content-Type", "application/merge-patch+json")
        .post(TAGS, "{}")
        .refused(415, "unsupported-media-type");
    api.with("Content-Encoding", "gzip")
        .post(TAGS, "{}")
        .refused(415, "unsupported-media-type", "gzip");
    api.send("POST", TAGS, "{\"tags\":[\"é\"]}".getBytes(StandardCharsets.ISO_8859_1))
        .refused(400, "invalid-request", "UTF-8");
    api.with("Content-Type", "Application/JSON; charset=utf-8").apply("doc/1", "a");
  }

  @Test
  void aBodyMayFillTheLimitButNotPassIt() {
    api.send("POST", TAGS, padded(BodyReader.MAX_BYTES)).expect(200);
    api.send("POST", TAGS, padded(BodyReader.MAX_BYTES + 1)).refused(413, "too-large", "4194304");
    api.put("entities/doc/1/state", "{a:".repeat(32) + "1" + "}".repeat(32)).expect(200);
    api.put("entities/doc/1/state", "{a:".repeat(33) + "1" + "}".repeat(33))
        .refused(413, "too-large", "32");
  }

  @Test
  void aBodyOfTinyValuesIsRefusedBeforeItFillsTheHeap() {
    byte[] body = ("{\"a\":[" + "{},".repeat(1_000_000) + "{}]}").getBytes(UTF_8);

    api.send("PUT", "entities/doc/1/state", body).refused(413, "too-large", "1000000 keys, values");
  }

  @Test
  void aChunkedBodyIsRefusedOnceItPassesTheLimit() throws IOException {
    try (var connection = new RawConnection(server.url())) {
      connection
          .begin(POST, JSON, "Transfer-Encoding: chunked")
          .write("fffffff\r\n" + " ".repeat(BodyReader.MAX_BYTES + 1));

      connection.read().refused(413, "too-large");
    }
  }

  @Test
  void aClientThatAsksFirstIsToldWhetherToSend() throws IOException {
    try (var connection = new RawConnection(server.url())) {
      connection.begin(POST, JSON, "Expect: 100-continue", "Content-Length: 11").read().expect(100);
      connection.write("{\"tags\":[]}").read().expect(200);
      connection
          .begin(POST, JSON, "Expect: 100-continue", "Content-Length: 9000000000")
          .read()
          .refused(413, "too-large");
    }
  }

  @Test
  void aConnectionOutlivesARefusalThatDidNotReadItsBody() throws IOException {
    try (var connection = new RawConnection(server.url())) {
      connection.begin(POST, "Content-Length: 2").read().refused(415, "unsupported-media-type");
      connection.write("{}").begin("GET /health/live").read().expect(200);
    }
  }

  @Test
  void aStalledUploadTimesOut() throws IOException {
    try (var impatient = TestServer.start("http: {bodyTimeout: PT0.1S}");
        var connection = new RawConnection(impatient.url())) {
      connection.begin(POST, JSON, "Content-Length: 100").write("{");

      connection.read().refused(400, "invalid-request", "did not arrive within PT0.1S");
    }
  }

  @Test
  void stalledUploadsStopOnlyLargeBodiesAndFreeTheirRoomWhenAbandoned() throws IOException {
    try (var stalled = new RawConnection(server.url())) {
      stalled
          .begin(POST, JSON, "Content-Length: " + BodyReader.MAX_BYTES)
          .write(" ".repeat(BodyReader.MAX_BYTES - 1));
      // Lets the server take in the stalled body first, or that could be the one it refuses.
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> server.app().bodies().heldBytes() == BodyReader.MAX_BYTES - 1);

      Answer refused = api.send("POST", TAGS, padded(3 << 20)).refused(429, "overloaded");
      assertThat(refused.header("Retry-After")).isEqualTo("1");
      api.apply("doc/1", "small");
    }
    await().atMost(Duration.ofSeconds(60)).until(() -> server.app().bodies().heldBytes() == 0);
    api.send("POST", TAGS, padded(3 << 20)).expect(200);
  }

  private static byte[] padded(int bytes) {
    String body = "{\"tags\":[\"a\"]}";
    return (body + " ".repeat(bytes - body.length())).getBytes(UTF_8);
  }
}
