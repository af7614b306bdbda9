package dev.tagyard.api.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookUrl;
import java.io.IOException;
import java.util.List;

/** A webhook, and a request to create or change one. */
public final class WebhookJson {

  /** A list, or one text with commas as in the feed's query. */
  private static final Shape<List<String>> TYPES =
      (path, value) ->
          value.isTextual()
              ? List.of(value.textValue().split("\\s*,\\s*", -1))
              : Shape.TEXTS.read(path, value);

  private static final Shape<WebhookContentType> CONTENT_TYPE =
      Shape.TEXT.map(WebhookContentType::parse);

  private WebhookJson() {}

  public static void write(JsonGenerator out, Webhook webhook) throws IOException {
    out.writeStartObject();
    writeFields(out, webhook);
    out.writeEndObject();
  }

  public static void writeCreated(JsonGenerator out, CreatedWebhook created) throws IOException {
    out.writeStartObject();
    writeFields(out, created.webhook());
    Json.text(out, "secret", created.secret().value());
    out.writeEndObject();
  }

  public static Webhook read(Fields webhook) {
    return new Webhook(
        webhook.required("id", Shape.TEXT),
        WebhookUrl.parse(webhook.required("url", Shape.TEXT)),
        webhook.required("contentType", CONTENT_TYPE),
        new EventTypes(webhook.required("types", Shape.TEXTS)),
        webhook.required("tags", Shape.TEXT.map(TagName::new).list()),
        webhook.field("effect", Shape.word(Effect.class)).value(),
        webhook.required("paused", Shape.BOOLEAN),
        webhook.field("position", Shape.TEXT.map(Long::valueOf)).value(),
        webhook.field("lag", Shape.LONG).value(),
        webhook.field("lastError", Shape.TEXT).value(),
        webhook.required("createdAt", Shape.TIME));
  }

  public static CreatedWebhook readCreated(Fields created) {
    return new CreatedWebhook(
        read(created), new WebhookSecret(created.required("secret", Shape.TEXT)));
  }

  /** A null clears a filter, as in a JSON Merge Patch. */
  public static WebhookEdit readEdit(Fields fields) {
    fields.only("url", "contentType", "types", "tags", "effect", "paused", "position", "since");
    WebhookEdit edit =
        fields.field("url", Shape.TEXT).given()
            ? WebhookEdit.to(fields.required("url", Shape.TEXT))
            : WebhookEdit.NONE;
    Field<WebhookContentType> contentType = fields.field("contentType", CONTENT_TYPE);
    if (contentType.given()) {
      edit = edit.contentType(requireNonNullElse(contentType.value(), WebhookContentType.JSON));
    }
    Field<List<String>> types = fields.field("types", TYPES);
    if (types.given()) {
      edit = withTypes(edit, requireNonNullElse(types.value(), List.of()));
    }
    Field<List<String>> tags = fields.field("tags", Shape.TEXTS);
    if (tags.given()) {
      edit = edit.ofTags(tags.or(List.of(), List.of()).toArray(String[]::new));
    }
    Field<Effect> effect = fields.field("effect", Shape.word(Effect.class));
    if (effect.given()) {
      edit = edit.effect(effect.value());
    }
    Field<Boolean> paused = fields.field("paused", Shape.BOOLEAN);
    if (paused.given()) {
      edit = paused.or(false, false) ? edit.pause() : edit.resume();
    }
    edit =
        fields.set(
            edit,
            "position",
            Shape.ID.map(text -> Position.parse("position", text)),
            WebhookEdit::position);
    return fields.set(edit, "since", Shape.TIME, WebhookEdit::since);
  }

  public static void writeEdit(JsonGenerator out, WebhookEdit edit) throws IOException {
    out.writeStartObject();
    Json.field(out, "url", Field.unlessNull(edit.url()).map(WebhookUrl::text));
    Json.field(
        out, "contentType", Field.unlessNull(edit.contentType()).map(WebhookContentType::text));
    Json.field(out, "types", Field.unlessNull(edit.types()).map(EventTypes::patterns));
    Json.field(out, "tags", Field.unlessNull(edit.tags()));
    Json.field(out, "effect", edit.effect());
    Json.field(out, "paused", Field.unlessNull(edit.paused()));
    Json.field(out, "position", Field.unlessNull(edit.position()).map(FeedJson::text));
    Json.field(out, "since", Field.unlessNull(edit.since()));
    out.writeEndObject();
  }

  private static void writeFields(JsonGenerator out, Webhook webhook) throws IOException {
    Long position = webhook.position();
    Json.text(out, "id", webhook.id());
    Json.text(out, "url", webhook.url().text());
    Json.text(out, "contentType", webhook.contentType().text());
    Json.texts(out, "types", webhook.types().patterns());
    Json.texts(out, "tags", webhook.tags());
    Json.word(out, "effect", webhook.effect());
    out.writeBooleanField("paused", webhook.paused());
    Json.text(out, "position", position == null ? null : EventJson.sequence(position));
    out.writePOJOField("lag", webhook.lag());
    Json.text(out, "lastError", webhook.lastError());
    Json.text(out, "createdAt", webhook.createdAt());
  }

  private static WebhookEdit withTypes(WebhookEdit edit, List<String> patterns) {
    try {
      return edit.ofTypes(patterns.toArray(String[]::new));
    } catch (Refusal e) {
      throw new Refusal(Code.INVALID_WEBHOOK, e.detail()).causedBy(e);
    }
  }
}
