package dev.tagyard.engine.internal.feed.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.feed.EventFilter;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookUrl;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Changes to webhooks, each decided within a commit. None makes an event, so none can leak a
 * secret.
 */
final class WebhookDecisions {
  private WebhookDecisions() {}

  static Registration create(
      CommitBuilder builder, String id, WebhookSecret secret, WebhookEdit edit, Actor actor) {
    WebhookUrl url = edit.url();
    if (url == null) {
      throw Code.INVALID_REQUEST.refusal("url is missing; say where to post the events");
    }
    if (builder.catalog().settings().documents(DocumentKind.WEBHOOK).size()
        >= Limits.WEBHOOKS_PER_TENANT) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "this would be one more than the limit of %d webhooks; delete some",
          Limits.WEBHOOKS_PER_TENANT);
    }
    EventFilter filter =
        filter(builder, Registration.filter(EventTypes.ALL, List.of(), null), edit, actor);
    Destination.Start start = start(builder, edit, 1).orElseGet(() -> head(builder, 1));
    return save(
        builder,
        new Registration(
            id,
            builder.draft().now(),
            url,
            secret,
            requireNonNullElse(edit.contentType(), WebhookContentType.JSON),
            filter,
            start,
            1,
            pause(null, edit),
            0));
  }

  static Registration update(CommitBuilder builder, String id, WebhookEdit edit, Actor actor) {
    Registration current = require(builder.catalog(), id);
    EventFilter filter = filter(builder, current.filter(), edit, actor);
    return save(
        builder,
        current.revise(
            requireNonNullElse(edit.url(), current.url()),
            requireNonNullElse(edit.contentType(), current.contentType()),
            filter,
            start(builder, edit, current.revision() + 1).orElse(current.start()),
            pause(current.pause(), edit)));
  }

  /** Pauses a webhook for what a delivery found, unless it has been changed since. */
  static boolean pauseIfUnchanged(
      CommitBuilder builder, Destination seen, Registration.Pause pause) {
    Optional<Registration> unchanged =
        Registration.in(builder.catalog().settings(), seen.id())
            .filter(now -> now.revision() == seen.revision());
    unchanged.ifPresent(
        webhook -> builder.put(DocumentKind.WEBHOOK, webhook.id(), webhook.revise(pause).data()));
    return unchanged.isPresent();
  }

  static Registration delete(CommitBuilder builder, String id) {
    Registration current = require(builder.catalog(), id);
    builder.put(DocumentKind.WEBHOOK, id, null);
    return current;
  }

  static Registration require(Catalog catalog, String id) {
    return Registration.in(catalog.settings(), id)
        .orElseThrow(
            () -> Code.NOT_FOUND.refusal("there is no webhook %s; check its id", Text.quote(id)));
  }

  private static Registration save(CommitBuilder builder, Registration webhook) {
    builder.put(DocumentKind.WEBHOOK, webhook.id(), webhook.data());
    builder.markDue(BackgroundTask.DELIVERY, Instant.EPOCH);
    return webhook;
  }

  private static EventFilter filter(
      CommitBuilder builder, EventFilter current, WebhookEdit edit, Actor actor) {
    List<String> typed = edit.tags();
    return Registration.filter(
        requireNonNullElse(edit.types(), current.types()),
        typed == null
            ? current.tags()
            : typed.stream()
                .map(tag -> SettingDecisions.resolve(builder.draft(), tag, actor))
                .toList(),
        edit.effect().or(current.effect()));
  }

  private static Registration.@Nullable Pause pause(
      Registration.@Nullable Pause current, WebhookEdit edit) {
    Boolean paused = edit.paused();
    if (paused == null) {
      return current;
    }
    return paused ? requireNonNullElse(current, Registration.Pause.ASKED) : null;
  }

  private static Optional<Destination.Start> start(
      CommitBuilder builder, WebhookEdit edit, long revision) {
    Position position = edit.position();
    if (position instanceof Position.After after) {
      return Optional.of(new Destination.Start(revision, after.sequence(), Instant.EPOCH));
    }
    if (position == Position.HEAD) {
      return Optional.of(head(builder, revision));
    }
    Instant since = position == Position.OLDEST ? Instant.EPOCH : edit.since();
    if (since != null && since.isAfter(builder.draft().now())) {
      throw Code.INVALID_WEBHOOK.refusal(
          "since %s has not come yet; give a past time, or pause the webhook", since);
    }
    return Optional.ofNullable(since)
        .map(time -> new Destination.Start(revision, null, Times.require("since", time)));
  }

  /** Tenants do not share a sequence, so a system webhook starts from a time. */
  private static Destination.Start head(CommitBuilder builder, long revision) {
    return builder.tenant().isSystem()
        ? new Destination.Start(revision, null, builder.draft().now())
        : new Destination.Start(
            revision, builder.base().sequence() + builder.draft().events().size(), Instant.EPOCH);
  }
}
