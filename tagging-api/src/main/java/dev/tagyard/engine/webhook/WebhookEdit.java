package dev.tagyard.engine.webhook;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a webhook to create, or to change. What is not set stays as it is. Each method
 * returns a copy.
 */
public final class WebhookEdit {
  /** Sets nothing. */
  public static final WebhookEdit NONE =
      new WebhookEdit(null, null, null, null, Field.absent(), null, null, null);

  private final @Nullable WebhookUrl url;
  private final @Nullable WebhookContentType contentType;
  private final @Nullable EventTypes types;
  private final @Nullable List<String> tags;
  private final Field<Effect> effect;
  private final @Nullable Boolean paused;
  private final @Nullable Position position;
  private final @Nullable Instant since;

  private WebhookEdit(
      @Nullable WebhookUrl url,
      @Nullable WebhookContentType contentType,
      @Nullable EventTypes types,
      @Nullable List<String> tags,
      Field<Effect> effect,
      @Nullable Boolean paused,
      @Nullable Position position,
      @Nullable Instant since) {
    if (tags != null) {
      Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, tags.size(), "tags");
      tags = List.copyOf(tags);
    }
    if (position != null && since != null) {
      throw Code.INVALID_WEBHOOK.refusal(
          "position and since both say where to go on from; keep one");
    }
    this.url = url;
    this.contentType = contentType;
    this.types = types;
    this.tags = tags;
    this.effect = effect;
    this.paused = paused;
    this.position = position;
    this.since = since;
  }

  /** Sets only the URL. */
  public static WebhookEdit to(String url) {
    return NONE.url(url);
  }

  public WebhookEdit url(String text) {
    return new WebhookEdit(
        WebhookUrl.parse(text), contentType, types, tags, effect, paused, position, since);
  }

  /** A new webhook has {@code application/json}. */
  public WebhookEdit contentType(WebhookContentType type) {
    return new WebhookEdit(url, type, types, tags, effect, paused, position, since);
  }

  /** Takes types and families, as {@link EventQuery#types} does. */
  public WebhookEdit ofTypes(String... patterns) {
    return new WebhookEdit(
        url, contentType, new EventTypes(List.of(patterns)), tags, effect, paused, position, since);
  }

  /** Only events about these tags, which resolve, or are created, as in an apply. */
  public WebhookEdit ofTags(String... names) {
    return new WebhookEdit(
        url, contentType, types, List.of(names), effect, paused, position, since);
  }

  /** Null takes the filter off. */
  public WebhookEdit effect(@Nullable Effect wanted) {
    return new WebhookEdit(
        url, contentType, types, tags, Field.of(wanted), paused, position, since);
  }

  public WebhookEdit pause() {
    return new WebhookEdit(url, contentType, types, tags, effect, true, position, since);
  }

  /** Resumes it, and retries a failed delivery at once. */
  public WebhookEdit resume() {
    return new WebhookEdit(url, contentType, types, tags, effect, false, position, since);
  }

  /** Rewinds it or skips ahead. A system webhook accepts only the oldest position or the head. */
  public WebhookEdit position(Position place) {
    return new WebhookEdit(url, contentType, types, tags, effect, paused, place, since);
  }

  public WebhookEdit since(Instant time) {
    return new WebhookEdit(url, contentType, types, tags, effect, paused, position, time);
  }

  public @Nullable WebhookUrl url() {
    return url;
  }

  public @Nullable WebhookContentType contentType() {
    return contentType;
  }

  public @Nullable EventTypes types() {
    return types;
  }

  public @Nullable List<String> tags() {
    return tags;
  }

  public Field<Effect> effect() {
    return effect;
  }

  public @Nullable Boolean paused() {
    return paused;
  }

  /** Where to go on from; a new webhook starts at the head. */
  public @Nullable Position position() {
    return position;
  }

  /** Instead of a position: go on with the first event recorded at or after this time. */
  public @Nullable Instant since() {
    return since;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WebhookEdit that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "WebhookEdit" + values();
  }

  private List<?> values() {
    return Arrays.asList(url, contentType, types, tags, effect, paused, position, since);
  }
}
