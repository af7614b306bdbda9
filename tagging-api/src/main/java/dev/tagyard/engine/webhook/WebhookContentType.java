package dev.tagyard.engine.webhook;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.util.stream.Stream;

/** The {@code Content-Type} of a webhook's requests. The body is the same under both. */
public enum WebhookContentType {
  /** What most web frameworks parse unasked. */
  JSON("application/json"),
  /** What a CloudEvents receiver needs, to read the body as a whole event. */
  CLOUDEVENTS("application/cloudevents+json");

  private final String text;

  WebhookContentType(String text) {
    this.text = text;
  }

  public static WebhookContentType parse(String text) {
    return Stream.of(values())
        .filter(type -> type.text.equals(text))
        .findFirst()
        .orElseThrow(
            () ->
                Code.INVALID_WEBHOOK.refusal(
                    "contentType cannot be %s; use %s or %s",
                    Text.quote(text), JSON.text, CLOUDEVENTS.text));
  }

  public String text() {
    return text;
  }
}
