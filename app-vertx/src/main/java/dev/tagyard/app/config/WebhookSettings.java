package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.app.webhook.AddressGuard;
import java.util.List;

/** The section {@code webhooks}. */
public record WebhookSettings(AddressGuard guard) {
  static WebhookSettings read(Fields keys) {
    keys.only("allowHosts");
    return new WebhookSettings(
        new AddressGuard(keys.optional("allowHosts", Shape.TEXTS).orElse(List.of())));
  }
}
