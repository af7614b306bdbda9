package dev.tagyard.engine.webhook;

import dev.tagyard.domain.Internal;
import java.security.SecureRandom;
import java.util.Base64;

/**
 * The key that signs a webhook's deliveries, in the Standard Webhooks format. {@link #toString}
 * masks it.
 */
public record WebhookSecret(String value) {
  private static final SecureRandom RANDOM = new SecureRandom();

  public static WebhookSecret random() {
    byte[] key = new byte[32];
    RANDOM.nextBytes(key);
    return of(key);
  }

  @Internal
  public static WebhookSecret of(byte[] key) {
    return new WebhookSecret("whsec_" + Base64.getEncoder().encodeToString(key));
  }

  @Override
  public String toString() {
    return "whsec_***";
  }
}
