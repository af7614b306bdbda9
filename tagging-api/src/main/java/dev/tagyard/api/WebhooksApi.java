package dev.tagyard.api;

import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSender;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A tenant's webhooks, or the system's, which take every tenant's events. Each matching event is
 * posted in order, at least once, by any node that has a {@link WebhookSender}.
 */
public interface WebhooksApi {
  /**
   * Needs a URL. Unless it is given a position, the webhook gets the events that follow this call.
   */
  CompletableFuture<CreatedWebhook> create(WebhookEdit fields);

  CompletableFuture<Webhook> get(String id);

  /** A system webhook, with its position and lag in one tenant. */
  CompletableFuture<Webhook> getIn(String tenant, String id);

  /** Oldest first. */
  CompletableFuture<List<Webhook>> list();

  /** Changes, pauses, resumes or rewinds it. Deliveries under way may go on for a second. */
  CompletableFuture<Webhook> update(String id, WebhookEdit changes);

  CompletableFuture<Void> delete(String id);
}
