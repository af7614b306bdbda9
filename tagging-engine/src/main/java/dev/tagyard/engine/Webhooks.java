package dev.tagyard.engine;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.feed.webhook.WebhookRegistry;
import dev.tagyard.engine.internal.support.async.Failures;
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
public final class Webhooks {
  private final WebhookRegistry registry;
  private final TenantId owner;
  private final Actor actor;

  Webhooks(Engine engine, TenantId owner, Actor actor) {
    this.registry = engine.webhooks();
    this.owner = owner;
    this.actor = actor;
  }

  /**
   * Needs a URL. Unless it is given a position, the webhook gets the events that follow this call.
   */
  public CompletableFuture<CreatedWebhook> create(WebhookEdit fields) {
    return Failures.guarded(() -> registry.create(owner, fields, actor));
  }

  public CompletableFuture<Webhook> get(String id) {
    return Failures.guarded(() -> registry.get(owner, id, owner));
  }

  /** A system webhook, with its position and lag in one tenant. */
  public CompletableFuture<Webhook> getIn(String tenant, String id) {
    return Failures.guarded(
        () -> {
          if (!owner.isSystem()) {
            throw Code.INVALID_REQUEST.refusal(
                "only a system webhook has a position in other tenants");
          }
          return registry.get(owner, id, TenantId.of(tenant));
        });
  }

  /** Oldest first. */
  public CompletableFuture<List<Webhook>> list() {
    return Failures.guarded(() -> registry.list(owner));
  }

  /** Changes, pauses, resumes or rewinds it. Deliveries under way may go on for a second. */
  public CompletableFuture<Webhook> update(String id, WebhookEdit changes) {
    return Failures.guarded(() -> registry.update(owner, id, changes, actor));
  }

  public CompletableFuture<Void> delete(String id) {
    return Failures.guarded(() -> registry.delete(owner, id));
  }
}
