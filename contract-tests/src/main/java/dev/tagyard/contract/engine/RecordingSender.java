package dev.tagyard.contract.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A sender that keeps what it is given, and answers as the test says. */
final class RecordingSender implements WebhookSender {
  private final List<String> attempts = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Receipt> answer;

  RecordingSender(CompletableFuture<Receipt> answer) {
    this.answer = answer;
  }

  static RecordingSender accepting() {
    return new RecordingSender(completedFuture(new Receipt.Delivered()));
  }

  @Override
  public CompletableFuture<Void> check(WebhookUrl url) {
    return CompletableFuture.allOf();
  }

  @Override
  public CompletableFuture<Receipt> send(WebhookUrl url, WebhookSecret secret, FeedEvent event) {
    attempts.add(event.tenant() + "/" + event.sequence());
    return answer.copy();
  }

  /** Each as {@code tenant/sequence}. */
  List<String> attempts() {
    return List.copyOf(attempts);
  }

  /** The attempts, once there are at least this many. */
  List<String> await(int count) {
    return Outcomes.eventually(() -> completedFuture(attempts()), made -> made.size() >= count);
  }
}
