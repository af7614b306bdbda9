package dev.tagyard.app.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.domain.Limits;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookRoutesTest {
  @AutoClose
  static final TestServer server = TestServer.start("webhooks: {allowHosts: [127.0.0.1]}");

  @AutoClose final Receiver receiver = new Receiver();
  final Api api = server.newTenant();

  @Test
  void showsTheSecretOnlyOnce() {
    Answer created = create("types: ['tagging.*'], tags: ['Hot Lead'], effect: 'lost'");
    String secret = created.text("/secret");

    assertThat(secret).startsWith("whsec_");
    Answer read =
        api.get(created.header("Location"))
            .has(
                "{types: ['tagging.*'], tags: ['hot-lead'], effect: 'lost', paused: false, lag: 0, lastError: null}")
            .has("{position: '00000000000000000001'}");
    assertThat(List.of(read.body(), api.get("webhooks").body(), api.get("events").body()))
        .noneMatch(body -> body.contains(secret));
    assertThat(api.get("webhooks").each("/id")).containsExactly(created.text("/id"));
  }

  @Test
  void followsItsTagsAndHoldsThemUntilItIsDeleted() {
    String webhook = create("tags: ['hot']").header("Location");
    api.patch("tags/hot", "{name: 'burning'}").expect(200);

    api.get(webhook).has("{tags: ['burning']}");
    api.delete("tags/burning").refused(409, "tag-in-use", "whk_");

    api.delete(webhook).expect(204);
    api.get(webhook).refused(404, "not-found");
    api.finish(api.delete("tags/burning"));
  }

  @Test
  void aPatchChangesOnlyWhatItGives() {
    String webhook = create("types: 'tag.created,tagging.*', effect: 'gained'").header("Location");

    api.patch(webhook, "{effect: null, paused: true}")
        .expect(200)
        .has("{types: ['tag.created', 'tagging.*'], effect: null, paused: true}");
    api.patch(webhook, "{types: null}").has("{types: [], paused: true}");
    api.patch(webhook, "{position: 5}").refused(410, "cursor-expired", "past the head");
    api.patch(webhook, "{url: null}").refused(400, "invalid-request", "url");
    server.newTenant().get("webhooks/" + api.get(webhook).text("/id")).refused(404, "not-found");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://127.0.0.1/",
        "127.0.0.1/hook",
        "http:///hook",
        "http://127.0.0.1:99999/",
        "http://ann:hush@127.0.0.1/",
        "http://127.0.0.1/a b",
        "http://127.0.0.1/%zz"
      })
  void refusesAUrlThatItCannotPostTo(String url) {
    Answer answer =
        api.post("webhooks", "{url: '" + url + "', tags: ['new']}")
            .refused(422, "invalid-webhook", "url");

    assertThat(answer.body()).doesNotContain("hush");
    api.get("tags/new").expect(404);
  }

  @Test
  void refusesLoopbackUnlessItIsListed() {
    try (TestServer strict = TestServer.start()) {
      strict
          .newTenant()
          .post("webhooks", "{url: '" + receiver.url() + "'}")
          .refused(422, "invalid-webhook", "allowHosts");
    }
  }

  @Test
  void refusesAnUnknownTypeAndOneWebhookTooMany() {
    api.post("webhooks", "{url: '" + receiver.url() + "', types: ['tagging.aplied']}")
        .refused(422, "invalid-webhook", "tagging.aplied");
    for (int i = 0; i < Limits.WEBHOOKS_PER_TENANT; i++) {
      create("paused: true");
    }

    api.post("webhooks", "{url: '" + receiver.url() + "'}").refused(422, "limit-exceeded", "50");
  }

  private Answer create(String fields) {
    return api.post("webhooks", "{url: '" + receiver.url() + "', " + fields + "}").expect(201);
  }
}
