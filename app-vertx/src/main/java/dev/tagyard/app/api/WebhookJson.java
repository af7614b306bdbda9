package dev.tagyard.app.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookUrl;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A webhook as a reply, and as a request. */
final class WebhookJson {
  private static final Shape<WebhookUrl> URL = Shape.TEXT.map(WebhookUrl::parse);

  /** A list, or one text with commas as in the feed's query. */
  private static final Shape<EventTypes> TYPES =
      (path, value) ->
          types(
              value.isTextual()
                  ? List.of(value.textValue().split("\\s*,\\s*", -1))
                  : Shape.TEXTS.read(path, value));

  private WebhookJson() {}

  static void write(JsonGenerator out, Webhook webhook) throws IOException {
    out.writeStartObject();
    writeFields(out, webhook);
    out.writeEndObject();
  }

  static void writeCreated(JsonGenerator out, CreatedWebhook created) throws IOException {
    out.writeStartObject();
    writeFields(out, created.webhook());
    Json.text(out, "secret", created.secret().value());
    out.writeEndObject();
  }

  /** A null clears a filter, as a merge patch has it. */
  static WebhookEdit edit(Fields fields) {
    fields.only("url", "types", "tags", "effect", "paused", "position", "since");
    return new WebhookEdit(
        fields.field("url", URL).given() ? fields.required("url", URL) : null,
        ifGiven(fields.field("types", TYPES), EventTypes.ALL),
        ifGiven(fields.field("tags", Shape.TEXTS), List.of()),
        fields.field("effect", Shape.word(Effect.class)),
        ifGiven(fields.field("paused", Shape.BOOLEAN), false),
        fields.field("position", Shape.ID.map(text -> Position.parse("position", text))).value(),
        fields.field("since", Shape.TIME).value());
  }

  private static void writeFields(JsonGenerator out, Webhook webhook) throws IOException {
    Long position = webhook.position();
    Json.text(out, "id", webhook.id());
    Json.text(out, "url", webhook.url().text());
    Json.texts(out, "types", webhook.types().patterns());
    Json.texts(out, "tags", webhook.tags());
    Json.word(out, "effect", webhook.effect());
    out.writeBooleanField("paused", webhook.paused());
    Json.text(out, "position", position == null ? null : EventJson.sequence(position));
    out.writePOJOField("lag", webhook.lag());
    Json.text(out, "lastError", webhook.lastError());
    Json.text(out, "createdAt", webhook.createdAt());
  }

  private static EventTypes types(List<String> patterns) {
    try {
      return new EventTypes(patterns);
    } catch (Refusal e) {
      throw new Refusal(Code.INVALID_WEBHOOK, e.detail()).causedBy(e);
    }
  }

  private static <T> @Nullable T ifGiven(Field<T> field, T cleared) {
    return field.given() ? field.or(cleared, cleared) : null;
  }
}
