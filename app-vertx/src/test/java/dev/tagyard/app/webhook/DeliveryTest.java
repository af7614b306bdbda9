package dev.tagyard.app.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
  @AutoClose
  final TestServer server =
      TestServer.start("webhooks: {allowHosts: [127.0.0.1]}\nevents: {retention: P7D}");

  @AutoClose final Receiver receiver = new Receiver();
  final Api api = server.tenant("acme");

  @Test
  void postsEachLaterEventThatMatchesInOrderAndSigned() throws Exception {
    api.apply("deal/1", "hot");
    Answer created =
        api.post("webhooks", "{url: '" + receiver.url() + "', tags: ['hot'], effect: 'gained'}");

    api.apply("deal/2", "hot");
    api.apply("deal/2", "other");
    api.apply("deal/3", "hot");
    api.delete("entities/deal/3/tags/hot");

    awaitCaughtUp(created.header("Location")).has("{position: '00000000000000000007'}");
    assertThat(receiver.sequences()).containsExactly(3L, 6L);
    for (Receiver.Post post : receiver.posts()) {
      new com.standardwebhooks.Webhook(created.text("/secret")).verify(post.body(), post.headers());
    }
  }

  @Test
  void postsAsACloudEventWhileTheWebhookAsksForThat() {
    String type = "application/cloudevents+json";
    String webhook =
        api.post("webhooks", "{url: '" + receiver.url() + "', contentType: '" + type + "'}")
            .header("Location");
    api.apply("deal/1", "hot");
    awaitCaughtUp(webhook).has("{contentType: '" + type + "'}");

    api.patch(webhook, "{contentType: 'text/xml'}").expect(422);
    api.patch(webhook, "{contentType: null}").has("{contentType: 'application/json'}");
    api.apply("deal/2", "hot");

    receiver.awaitPosts(3);
    assertThat(receiver.posts())
        .extracting(post -> post.header("content-type"))
        .containsExactly(type, type, "application/json");
  }

  @Test
  void retriesOneEventUnderOneIdBeforeItSendsTheNext() {
    receiver.answer(500);
    String webhook = create("webhooks");
    api.apply("deal/1", "hot");

    awaitError(webhook, "answered 500").has("{lag: 2, paused: false}");
    api.apply("deal/2", "hot");
    assertThat(receiver.sequences()).containsExactly(1L);
    receiver.answer(200);
    server.clock().advance(Duration.ofSeconds(1));

    awaitCaughtUp(webhook).has("{lastError: null}");
    assertThat(receiver.sequences()).containsExactly(1L, 1L, 2L, 3L);
    assertThat(receiver.posts().get(1).header("webhook-id"))
        .isEqualTo(receiver.posts().get(0).header("webhook-id"));
  }

  @Test
  void aDeadReceiverDelaysNoOther() {
    try (var dead = new Receiver()) {
      dead.hangOn(post -> true);
      api.post("webhooks", "{url: '" + dead.url() + "'}").expect(201);
      create("webhooks");

      api.apply("deal/1", "hot");
      dead.awaitPosts(1);
      api.apply("deal/2", "hot");

      assertThat(receiver.awaitPosts(3)).containsExactly(1L, 2L, 3L);
      assertThat(dead.sequences()).containsExactly(1L);
    }
  }

  @Test
  void pausesResumesAndRewinds() {
    String webhook = create("webhooks");
    api.patch(webhook, "{paused: true}").expect(200);
    api.apply("deal/1", "hot");
    api.get(webhook).has("{lag: 2}");
    assertThat(receiver.posts()).isEmpty();

    api.patch(webhook, "{paused: false}").expect(200);
    awaitCaughtUp(webhook);
    api.patch(webhook, "{position: '1'}").expect(200);

    assertThat(receiver.awaitPosts(3)).containsExactly(1L, 2L, 2L);
  }

  @Test
  void pausesWhenTheReceiverSaysThatItIsGone() {
    receiver.answer(410);
    String webhook = create("webhooks");
    api.apply("deal/1", "hot");

    awaitError(webhook, "410; resume").has("{paused: true, lag: 2}");
    receiver.answer(200);
    api.patch(webhook, "{paused: false}").expect(200);

    awaitCaughtUp(webhook).has("{lastError: null}");
    assertThat(receiver.sequences()).containsExactly(1L, 1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"webhooks", "/v1/system/webhooks"})
  void saysSoWhenItFallsBehindTheRetentionAndSkipsOnlyWhenTold(String webhooks) {
    String webhook = create(webhooks);
    api.apply("deal/1", "hot");
    awaitCaughtUp(webhooks.startsWith("/") ? webhook + "?tenant=acme" : webhook);
    api.patch(webhook, "{paused: true}").expect(200);
    api.apply("deal/2", "hot");
    server.clock().advance(Duration.ofDays(8));
    awaitAnswer("events?after=2", answer -> answer.status() == 410);
    api.apply("deal/3", "hot");

    api.patch(webhook, "{paused: false}").expect(200);
    awaitError(webhook, "events 3 to 3 passed the retention").has("{paused: true}");
    assertThat(receiver.sequences()).containsExactly(1L, 2L);

    api.patch(webhook, "{paused: false}").expect(200);
    assertThat(receiver.awaitPosts(3)).containsExactly(1L, 2L, 4L);
  }

  @Test
  void aSystemWebhookNamesTheTenantThatFailsAndRewindsByTime() {
    api.apply("deal/1", "hot");
    server.clock().advance(Duration.ofHours(1));
    receiver.answer(503);
    String webhook = create("/v1/system/webhooks");
    api.apply("deal/2", "hot");

    awaitError(webhook, "in tenant 'acme'").has("{position: null, lag: null}");
    api.get(webhook + "?tenant=acme").has("{position: '00000000000000000002', lag: 1}");
    api.patch(webhook, "{position: 1}").refused(422, "invalid-webhook", "since");

    receiver.answer(200);
    api.patch(webhook, "{since: '2030-01-01'}").has("{lastError: null}");
    assertThat(receiver.awaitPosts(4)).containsExactly(3L, 1L, 2L, 3L);
  }

  private String create(String webhooks) {
    return api.post(webhooks, "{url: '" + receiver.url() + "'}").expect(201).header("Location");
  }

  private Answer awaitCaughtUp(String webhook) {
    return awaitAnswer(webhook, answer -> answer.text("/lag").equals("0"));
  }

  private Answer awaitError(String webhook, String words) {
    return awaitAnswer(webhook, answer -> answer.text("/lastError").contains(words));
  }

  private Answer awaitAnswer(String path, Predicate<Answer> wanted) {
    return await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> api.get(path), wanted);
  }
}
