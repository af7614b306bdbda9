package dev.tagyard.app.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Each limit of docs/api.md takes a request that fills it, and names itself to one that is over.
 */
class LimitsTest {
  @AutoClose
  static final TestServer server = TestServer.start("webhooks: {allowHosts: [127.0.0.1]}");

  private final Api api = server.newTenant();

  @Test
  void entitiesInACall() {
    holds(1_000, 413, n -> api.post("lookup", "{entities: " + names("doc:", n) + "}"));
    holds(1_000, 413, n -> api.post("search", "{among: " + names("doc:", n) + "}"));
    holds(
        1_000,
        413,
        n ->
            api.post(
                "batch", "{operations: [{op: 'delete', entities: " + names("doc:", n) + "}]}"));
  }

  @Test
  void tagsInAnApplyAndTaggingsInABatch() {
    holds(2_000, 413, n -> api.post("entities/doc/1/tags", "{tags: " + names("t", n) + "}"));
    IntFunction<Answer> batch =
        n ->
            api.post(
                "batch",
                "{operations: [{op: 'remove', entities: "
                    + names("note:", n)
                    + ", tags: "
                    + names("t", 100)
                    + "}]}");
    batch.apply(200).expect(200);
    batch.apply(201).refused(413, "too-large", "20000");
  }

  @Test
  void theSizeOfACondition() {
    holds(256, 413, n -> api.post("search", "{any: " + names("t", n) + "}"));
    holds(
        256,
        413,
        n ->
            api.post(
                "search",
                "{q: '"
                    + IntStream.range(0, n).mapToObj(i -> "t" + i).collect(joining(" OR "))
                    + "'}"));
    holds(32, 413, n -> api.post("search", "{q: '" + "(".repeat(n) + "a" + ")".repeat(n) + "'}"));
  }

  @Test
  void nestingOfJson() {
    holds(
        32,
        413,
        n ->
            api.send(
                "PUT",
                "entities/doc/1/state",
                ("{\"a\":".repeat(n) + "1" + "}".repeat(n)).getBytes(UTF_8)));
  }

  @Test
  void theSizeOfWhatIsStored() {
    holds(
        4_096,
        422,
        n -> api.post("entities/doc/1/tags", "{tags: ['a'], metadata: " + objectOf(n) + "}"));
    holds(32_768, 422, n -> api.put("entities/doc/1/state", objectOf(n)));
    holds(1_024, 422, n -> api.patch("tags/a", "{label: '" + "x".repeat(n) + "'}"));
    holds(4_096, 422, n -> api.patch("tags/a", "{description: '" + "x".repeat(n) + "'}"));
    holds(64, 422, n -> api.patch("tags/a", "{group: '" + "x".repeat(n) + "'}"));
    holds(100, 422, n -> api.patch("tags/a", "{aliases: " + names("alias", n) + "}"));
  }

  @Test
  void aReplyOfManyChunksArrivesWhole() {
    String entities = names("doc:", 20);
    api.post(
        "batch",
        "{operations: [{op: 'state', entities: "
            + entities
            + ", state: "
            + objectOf(32_768)
            + "}]}");

    assertThat(api.post("lookup", "{entities: " + entities + "}").each("/state/a")).hasSize(20);
  }

  @Test
  void webhooksInATenant() {
    String own = "{url: '" + server.url() + "/health/live', types: ['rule.failed']}";
    for (int i = 0; i < 50; i++) {
      api.post("webhooks", own).expect(201);
    }
    api.post("webhooks", own).refused(422, "limit-exceeded", "50");
  }

  private static void holds(int limit, int status, IntFunction<Answer> call) {
    call.apply(limit).expect(200);
    for (int over : List.of(limit + 1, limit * 20)) {
      call.apply(over)
          .refused(status, status == 413 ? "too-large" : "limit-exceeded", String.valueOf(limit));
    }
  }

  private static String names(String prefix, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "'" + prefix + i + "'")
        .collect(joining(",", "[", "]"));
  }

  private static String objectOf(int bytes) {
    return "{\"a\":\"" + "x".repeat(bytes - 8) + "\"}";
  }
}
