package dev.tagyard.engine.internal.feed.webhook;

import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.port.Document;

/** What becomes of a webhook that comes from a backup. */
public final class RestoredWebhooks {
  private RestoredWebhooks() {}

  /** The stored form of the webhook, paused as if its owner had asked, unless it is already. */
  public static String paused(String id, String data) {
    Registration webhook =
        Registration.read(new Document(DocumentKind.WEBHOOK.word(), id, "", data));
    return webhook.isPaused()
        ? data
        : webhook
            .revise(webhook.url(), webhook.filter(), webhook.start(), Registration.Pause.ASKED)
            .data();
  }
}
