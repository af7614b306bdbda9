package dev.tagyard.client;

import dev.tagyard.api.WebhooksApi;
import dev.tagyard.api.rest.ParameterList;
import dev.tagyard.api.rest.WebhookJson;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The calls under {@code webhooks}. */
record RemoteWebhooks(Resource webhooks) implements WebhooksApi {
  @Override
  public CompletableFuture<CreatedWebhook> create(WebhookEdit fields) {
    return webhooks
        .write("POST")
        .json(fields, WebhookJson::writeEdit)
        .send(WebhookJson::readCreated);
  }

  @Override
  public CompletableFuture<Webhook> get(String id) {
    return webhooks.get(id).send(WebhookJson::read);
  }

  @Override
  public CompletableFuture<Webhook> getIn(String tenant, String id) {
    return webhooks
        .get(id)
        .query(() -> new ParameterList().add("tenant", tenant))
        .send(WebhookJson::read);
  }

  @Override
  public CompletableFuture<List<Webhook>> list() {
    return webhooks.readAll(WebhookJson::read);
  }

  @Override
  public CompletableFuture<Webhook> update(String id, WebhookEdit changes) {
    return webhooks
        .write("PATCH", id)
        .json(changes, WebhookJson::writeEdit)
        .send(WebhookJson::read);
  }

  @Override
  public CompletableFuture<Void> delete(String id) {
    return webhooks.write("DELETE", id).send();
  }
}
