package dev.tagyard.engine;

import dev.tagyard.api.WebhooksApi;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.feed.delivery.WebhookRegistry;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A tenant's webhooks, or the system's, in an embedded {@link Tagyard}. */
public final class Webhooks implements WebhooksApi {
  private final WebhookRegistry registry;
  private final TenantId owner;
  private final Actor actor;

  Webhooks(Engine engine, TenantId owner, Actor actor) {
    this.registry = engine.webhooks();
    this.owner = owner;
    this.actor = actor;
  }

  @Override
  public CompletableFuture<CreatedWebhook> create(WebhookEdit fields) {
    return Failures.guarded(() -> registry.create(owner, fields, actor));
  }

  @Override
  public CompletableFuture<Webhook> get(String id) {
    return Failures.guarded(() -> registry.get(owner, id, owner));
  }

  @Override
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

  @Override
  public CompletableFuture<List<Webhook>> list() {
    return Failures.guarded(() -> registry.list(owner));
  }

  @Override
  public CompletableFuture<Webhook> update(String id, WebhookEdit changes) {
    return Failures.guarded(() -> registry.update(owner, id, changes, actor));
  }

  @Override
  public CompletableFuture<Void> delete(String id) {
    return Failures.guarded(() -> registry.delete(owner, id));
  }
}
