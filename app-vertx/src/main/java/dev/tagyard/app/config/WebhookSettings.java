package dev.tagyard.app.config;

import dev.tagyard.app.webhook.AddressGuard;
import dev.tagyard.engine.internal.json.Fields;
import dev.tagyard.engine.internal.json.Shape;
import java.util.List;

/** The section {@code webhooks}. */
public record WebhookSettings(AddressGuard guard) {
  static WebhookSettings read(Fields keys) {
    keys.only("allowHosts");
    return new WebhookSettings(
        new AddressGuard(keys.optional("allowHosts", Shape.TEXTS).orElse(List.of())));
  }
}
