package dev.tagyard.engine.internal.feed.delivery;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.feed.EventFilter;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A webhook as it is stored among its owner's settings.
 *
 * @param revision rises with each change, so that progress can say which one it has seen
 * @param pause null while it runs
 * @param gapsAcceptedAt the revision that last resumed it after it had fallen behind, or 0
 */
record Registration(
    String id,
    Instant createdAt,
    WebhookUrl url,
    WebhookSecret secret,
    WebhookContentType contentType,
    EventFilter filter,
    Start start,
    long revision,
    @Nullable Pause pause,
    long gapsAcceptedAt)
    implements Destination {

  /** Why it does not run. */
  record Pause(Reason reason, @Nullable String error) {
    static final Pause ASKED = new Pause(Reason.ASKED, null);
  }

  /** Who or what paused it. */
  enum Reason {
    ASKED,
    GONE,
    BEHIND
  }

  @Override
  public boolean isPaused() {
    return pause != null;
  }

  @Override
  public boolean wants(FeedEvent event) {
    return filter.passes(event);
  }

  @Override
  public boolean continuesFrom(DeliveryProgress stored) {
    return stored.revision() >= start.revision();
  }

  @Override
  public boolean isOlderThan(DeliveryProgress progress) {
    return progress.revision() > revision;
  }

  /** Only after its owner has resumed it. */
  @Override
  public boolean skipsGapAfter(DeliveryProgress progress) {
    return gapsAcceptedAt > progress.revision();
  }

  @Override
  public Duration maxBackoff() {
    return DeliveryProgress.MAX_BACKOFF;
  }

  /** The next revision, with only its pause changed. */
  Registration revise(@Nullable Pause newPause) {
    return revise(url, contentType, filter, start, newPause);
  }

  /** The next revision, paused or not. Resuming one that fell behind accepts what it has missed. */
  Registration revise(
      WebhookUrl newUrl,
      WebhookContentType newContentType,
      EventFilter newFilter,
      Start newStart,
      @Nullable Pause newPause) {
    long next = revision + 1;
    boolean accepts = newPause == null && pause != null && pause.reason() == Reason.BEHIND;
    return new Registration(
        id,
        createdAt,
        newUrl,
        secret,
        newContentType,
        newFilter,
        newStart,
        next,
        newPause,
        accepts ? next : gapsAcceptedAt);
  }

  static List<Registration> allIn(Settings settings) {
    return settings.documents(DocumentKind.WEBHOOK).stream().map(Registration::read).toList();
  }

  static Optional<Registration> in(Settings settings, String id) {
    return settings.document(DocumentKind.WEBHOOK, id).map(Registration::read);
  }

  String data() {
    return Json.write(
        out -> {
          out.writeStartObject();
          Json.text(out, "createdAt", createdAt);
          Json.text(out, "url", url.text());
          Json.text(out, "secret", secret.value());
          Json.text(out, "contentType", contentType.text());
          Json.texts(out, "types", filter.types().patterns());
          Json.texts(out, "tags", filter.tags().stream().map(TagRef::toString).sorted().toList());
          Json.word(out, "effect", filter.effect());
          out.writeNumberField("startRevision", start.revision());
          out.writePOJOField("startAfter", start.after());
          Json.text(out, "startSince", start.since());
          out.writeNumberField("revision", revision);
          Json.word(out, "pause", pause == null ? null : pause.reason());
          Json.text(out, "pauseError", pause == null ? null : pause.error());
          out.writeNumberField("gapsAcceptedAt", gapsAcceptedAt);
          out.writeEndObject();
        });
  }

  static Registration read(Document document) {
    Fields data = Fields.stored("the webhook", document.data());
    return new Registration(
        document.id(),
        data.required("createdAt", Shape.TIME),
        WebhookUrl.parse(data.required("url", Shape.TEXT)),
        new WebhookSecret(data.required("secret", Shape.TEXT)),
        data.optional("contentType", Shape.TEXT.map(WebhookContentType::parse))
            .orElse(WebhookContentType.JSON),
        filter(
            new EventTypes(data.required("types", Shape.TEXTS)),
            data.required("tags", Shape.TEXT.map(TagId::new).list()),
            data.field("effect", Shape.word(Effect.class)).value()),
        new Start(
            data.required("startRevision", Shape.LONG),
            data.field("startAfter", Shape.LONG).value(),
            data.required("startSince", Shape.TIME)),
        data.required("revision", Shape.LONG),
        data.optional("pause", Shape.word(Reason.class))
            .map(reason -> new Pause(reason, data.field("pauseError", Shape.TEXT).value()))
            .orElse(null),
        data.required("gapsAcceptedAt", Shape.LONG));
  }

  static EventFilter filter(
      EventTypes types, Collection<? extends TagRef> tags, @Nullable Effect effect) {
    return new EventFilter(types, Set.copyOf(tags), Set.of(), effect, event -> true);
  }
}
