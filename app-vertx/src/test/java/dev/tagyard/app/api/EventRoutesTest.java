package dev.tagyard.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventRoutesTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();

  @Test
  void parallelWritersShareTheirNewTagsAndLeaveNoGap() {
    ExecutorService writers = Executors.newFixedThreadPool(12);
    IntStream.range(0, 24)
        .mapToObj(
            n -> CompletableFuture.runAsync(() -> api.apply("doc/" + n / 2, "x", "y"), writers))
        .toList()
        .forEach(CompletableFuture::join);
    writers.shutdown();

    api.get("tags/x").has("{entities: 12, taggings: 12}");
    api.get("tags/y").has("{entities: 12, taggings: 12}");
    assertThat(api.get("events").each("/sequence").stream().map(Integer::valueOf))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 26).boxed().toList());
  }

  /** Every reply is checked against OpenAPI, so this only has to make such events. */
  @Test
  void theFieldsThatUpdatesImportsUndosAndErasuresAddFitTheirSchemas() {
    byte[] csv = "entity_type,entity_id,tag\ndoc,1,a\ndoc,2,b\n".getBytes(UTF_8);
    api.with("Content-Type", "text/csv").send("POST", "import", csv).expect(200);
    api.post("entities/doc/1/tags", "{tags: ['a'], tagger: 'ann'}").expect(200);
    api.post("entities/doc/1/tags", "{tags: ['a'], tagger: 'ann', metadata: {n: 1}}").expect(200);
    api.post("tags", "{label: 'child', parent: 'a'}").expect(201);
    Answer merge = api.post("tags/a/merge", "{into: 'b'}");
    api.finish(merge);
    api.finish(api.post("undo", "{job: '" + merge.text("/id") + "'}"));
    api.finish(api.delete("entities/doc/2?erase=true"));

    assertThat(api.get("events").expect(200).body())
        .contains(
            "\"job\":",
            "\"previous\":{\"status\"",
            "\"previous\":{\"parent\"",
            "\"from\":",
            "\"requestedBy\":",
            "\"redacted\":");
  }

  @Test
  void theFeedIsReadFromAnySequenceUpToItsHead() {
    api.apply("doc/1", "a", "b");

    Answer page = api.get("events?after=1&limit=2");
    assertThat(page.text("/next")).matches("00000000000000000003-[0-9a-f]{8}");
    assertThat(page.text("/head"))
        .startsWith("00000000000000000004-")
        .isEqualTo(api.get("events").text("/next"));
    assertThat(page.each("/source")).containsOnly("/v1/tenants/" + api.tenant());
    assertThat(api.get("events?after=" + page.text("/next")).each("/type"))
        .containsExactly("tagging.applied");
    api.get("events?after=3-0123abcd").refused(410, "cursor-expired", "another log");
    api.get("events?after=3-").refused(400, "invalid-request", "after");
    api.get("events?after=5").refused(410, "cursor-expired");
  }

  @Test
  void eachFilterNarrowsTheFeed() {
    api.apply("doc/1", "a");
    server.clock().advance(Duration.ofHours(1));
    api.apply("doc/2", "b");
    api.delete("entities/doc/1/tags/a").expect(200);

    assertThat(api.get("events?types=tag.created,tagging.removed").each("/type"))
        .containsExactly("tag.created", "tag.created", "tagging.removed");
    assertThat(api.get("events?types=tagging.*&tag=B").each("/subject")).containsExactly("doc:2");
    assertThat(api.get("events?entity=doc:1&effect=lost").each("/type"))
        .containsExactly("tagging.removed");
    assertThat(api.get("events?since=" + server.clock().instant()).each("/type")).hasSize(3);
    api.get("events?types=taging.*").refused(400, "invalid-request", "taging");
  }

  @Test
  void aLongPollAnswersWithTheNextEventOrWithNothing() throws IOException {
    api.get("events?wait=PT0.05S").has("{items: []}");

    try (var poll = new RawConnection(server.url())) {
      poll.begin("GET " + api.uri("events").getPath() + "?wait=PT50S&types=tagging.*");
      api.apply("doc/1", "a");
      assertThat(poll.read().each("/type")).containsExactly("tagging.applied");
    }
  }
}
