package dev.tagyard.app.webhook;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.json.CloudEvent;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender.Receipt;
import dev.tagyard.engine.webhook.WebhookUrl;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The resolver is a fake, and the only address that it gives is the test's own receiver. */
class HttpSenderTest {
  private static final Vertx vertx = Vertx.vertx();
  private static final List<InetAddress> LOOPBACK = List.of(AddressGuardTest.address("127.0.0.1"));
  private static final FeedEvent EVENT =
      new FeedEvent(
          new CloudEvent(
              TenantId.of("acme"),
              7,
              "evt_1",
              "policy.updated",
              1,
              Instant.EPOCH,
              "caller",
              "Zoë 🙂",
              "policy",
              "{}"),
          Instant.EPOCH);

  @AutoClose final Receiver receiver = new Receiver();
  private final WebhookUrl url =
      WebhookUrl.parse("http://receiver.test:" + receiver.port() + "/hook?token=hush");
  private final WebhookSecret secret = WebhookSecret.random();
  private final AtomicReference<List<InetAddress>> dns = new AtomicReference<>(LOOPBACK);

  @AfterAll
  static void stop() {
    vertx.close().await();
  }

  @Test
  void postsASignedEventToTheAddressThatItJudged() throws Exception {
    assertThat(send(sender("receiver.test"))).isEqualTo(new Receipt.Delivered());

    Receiver.Post post = receiver.posts().get(0);
    new com.standardwebhooks.Webhook(secret.value()).verify(post.body(), post.headers());
    assertThat(post.body()).isEqualTo(EVENT.json());
    assertThat(post.target()).isEqualTo("/hook?token=hush");
    assertThat(post.header("host")).isEqualTo("receiver.test:" + receiver.port());
    assertThat(post.header("webhook-id")).isEqualTo("evt_1");
  }

  @Test
  void judgesTheHostAgainAtEachDelivery() {
    HttpSender sender = sender();
    dns.set(List.of());
    sender.check(url).join();
    assertThat(send(sender)).isEqualTo(new Receipt.Failed("the host receiver.test is unknown"));

    dns.set(LOOPBACK);

    Refusal refusal = assertRefused(Code.INVALID_WEBHOOK, sender.check(url));
    assertThat(send(sender)).isEqualTo(new Receipt.Failed(refusal.detail()));
    assertThat(receiver.posts()).isEmpty();
  }

  /** An answer can be over before a caller that is off the event loop has begun to listen. */
  @Test
  void anAnswerCountsHoweverSoonItComes() {
    HttpSender sender = sender("127.0.0.1");

    assertThat(Stream.generate(() -> send(sender)).limit(2_000).distinct())
        .containsExactly(new Receipt.Delivered());
  }

  @Test
  void followsNoRedirect() {
    receiver.answer(307);

    assertThat(send(sender("127.0.0.1")))
        .isEqualTo(new Receipt.Failed(url + " answered 307, and redirects are not followed"));
    assertThat(receiver.posts()).hasSize(1);
  }

  @Test
  void givesUpOnAReceiverThatDoesNotAnswer() {
    receiver.hangOn(post -> true);
    var impatient =
        new HttpSender(
            vertx,
            new AddressGuard(List.of("127.0.0.1")),
            host -> completedFuture(LOOPBACK),
            Duration.ofMillis(300));

    assertThat(send(impatient))
        .isInstanceOf(Receipt.Failed.class)
        .asString()
        .doesNotContain("hush");
  }

  @Test
  void anAttemptThatWasGivenUpIsNotPostedLater() {
    var slowLookUp = new CompletableFuture<List<InetAddress>>();
    var guard = new AddressGuard(List.of("127.0.0.1"));
    var impatient = new HttpSender(vertx, guard, host -> slowLookUp, Duration.ofMillis(300));
    assertThat(send(impatient)).isEqualTo(new Receipt.Failed(url + " did not answer in time"));

    slowLookUp.complete(LOOPBACK);

    assertThat(send(sender("127.0.0.1"))).isEqualTo(new Receipt.Delivered());
    assertThat(receiver.posts()).hasSize(1);
  }

  private HttpSender sender(String... allowHosts) {
    return new HttpSender(
        vertx,
        new AddressGuard(List.of(allowHosts)),
        host -> completedFuture(dns.get()),
        Duration.ofSeconds(60));
  }

  private Receipt send(HttpSender sender) {
    return sender.send(url, secret, EVENT).join();
  }
}
