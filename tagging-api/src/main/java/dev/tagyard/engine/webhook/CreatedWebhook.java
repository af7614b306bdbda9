package dev.tagyard.engine.webhook;

/** A new webhook, with its secret, which no later call shows. */
public record CreatedWebhook(Webhook webhook, WebhookSecret secret) {}
