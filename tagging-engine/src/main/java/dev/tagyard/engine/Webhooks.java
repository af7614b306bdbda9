package dev.tagyard.engine;

import static java.util.Objects.requireNonNull;

import dev.tagyard.api.WebhooksApi;
import dev.tagyard.api.rest.WebhookJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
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
  private final Caller caller;

  Webhooks(Caller caller) {
    this.registry = caller.engine().webhooks();
    this.owner = caller.owner();
    this.caller = caller;
  }

  @Override
  public CompletableFuture<CreatedWebhook> create(WebhookEdit fields) {
    return caller
        .write("create-webhook")
        .of(fields, WebhookJson::writeEdit)
        .run(
            request -> registry.create(owner, fields, request),
            ids -> registry.created(owner, fields, requireNonNull(caller.key()), ids));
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
    return caller
        .write("update-webhook")
        .of(id)
        .of(changes, WebhookJson::writeEdit)
        .run(request -> registry.update(owner, id, changes, request), ids -> get(id));
  }

  @Override
  public CompletableFuture<Void> delete(String id) {
    return caller
        .write("delete-webhook")
        .of(id)
        .run(request -> registry.delete(owner, id, request), ids -> CompletableFuture.allOf());
  }
}
