package dev.tagyard.engine.internal.feed.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.engine.event.EventTypes;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.RequestKey;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookContentType;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Creates, shows, changes and deletes the webhooks of a tenant, or of the system. */
public final class WebhookRegistry {
  private final LogReader log;
  private final Ids ids;
  private final SettledReads reads;
  private final Writer writer;
  private final StoredDeliveryState deliveryState;
  private final @Nullable WebhookSender sender;

  public WebhookRegistry(
      StoredDeliveryState deliveryState,
      LogReader log,
      Ids ids,
      SettledReads reads,
      Writer writer,
      @Nullable WebhookSender sender) {
    this.log = log;
    this.ids = ids;
    this.reads = reads;
    this.writer = writer;
    this.deliveryState = deliveryState;
    this.sender = sender;
  }

  /** The tags that a stored webhook names. Refuses one that cannot be read. */
  public static List<TagId> tagsNamedBy(Document webhook) {
    return Registration.read(webhook).filter().tags().stream().map(TagId.class::cast).toList();
  }

  /** Refuses a webhook's stored position that cannot be read. */
  public static void requireReadable(Document position) {
    DeliveryProgress.read(position);
  }

  /** A backed-up webhook's data for a restore: paused as if by its owner, unless it already is. */
  public static String paused(String id, String data) {
    Registration webhook =
        Registration.read(new Document(DocumentKind.WEBHOOK.word(), id, "", data));
    return webhook.isPaused() ? data : webhook.revise(Registration.Pause.ASKED).data();
  }

  /** With an idempotency key, the secret derives from a random seed, which the receipt holds. */
  public CompletableFuture<CreatedWebhook> create(
      TenantId owner, WebhookEdit edit, WriteRequest request) {
    String id = Webhook.ID_PREFIX + ids.next();
    String seed = UUID.randomUUID().toString() + UUID.randomUUID();
    WebhookSecret secret =
        request
            .key()
            .map(key -> WebhookSecret.of(key.secretFrom(seed)))
            .orElseGet(WebhookSecret::random);
    Command<Registration> command =
        Command.alone(
            builder -> WebhookDecisions.create(builder, id, secret, edit, request.actor()));
    return write(owner, edit, request.once(command, saved -> List.of(id, seed)))
        .thenApply(webhook -> new CreatedWebhook(webhook, secret));
  }

  /** The reply to a repeat of {@link #create}, from the ids in its receipt. */
  public CompletableFuture<CreatedWebhook> created(
      TenantId owner, WebhookEdit edit, RequestKey key, List<String> receipt) {
    String id = receipt.get(0);
    return Failures.ifNotFound(get(owner, id, owner), () -> completedFuture(asRequested(id, edit)))
        .thenApply(
            webhook ->
                new CreatedWebhook(webhook, WebhookSecret.of(key.secretFrom(receipt.get(1)))));
  }

  public CompletableFuture<Webhook> update(
      TenantId owner, String id, WebhookEdit edit, WriteRequest request) {
    return write(
        owner,
        edit,
        request.once(
            Command.alone(builder -> WebhookDecisions.update(builder, id, edit, request.actor()))));
  }

  public CompletableFuture<Void> delete(TenantId owner, String id, WriteRequest request) {
    return writer
        .submit(owner, request.once(Command.alone(builder -> WebhookDecisions.delete(builder, id))))
        // The webhook is gone either way, and the delivery task deletes a position that is left.
        .thenCompose(
            deleted -> deliveryState.deletePosition(owner, id).handle((done, failure) -> null));
  }

  /**
   * A webhook, with its progress in the log of {@code tenant}, which for a tenant's own is the
   * owner.
   */
  public CompletableFuture<Webhook> get(TenantId owner, String id, TenantId tenant) {
    return reads
        .snapshot(owner)
        .thenCompose(
            snapshot -> view(snapshot, WebhookDecisions.require(snapshot.catalog(), id), tenant));
  }

  public CompletableFuture<List<Webhook>> list(TenantId owner) {
    return reads
        .snapshot(owner)
        .thenCompose(
            snapshot ->
                Futures.all(
                    Registration.allIn(snapshot.catalog().settings()).stream()
                        .map(webhook -> view(snapshot, webhook, owner))
                        .toList()));
  }

  private CompletableFuture<Webhook> write(
      TenantId owner, WebhookEdit edit, Command<Registration> command) {
    WebhookUrl url = edit.url();
    return (url == null || sender == null ? CompletableFuture.allOf() : sender.check(url))
        .thenCompose(unused -> requireReachable(owner, edit.position()))
        .thenCompose(unused -> writer.submit(owner, command))
        .thenCompose(
            saved ->
                reads
                    .snapshot(owner)
                    .thenCompose(snapshot -> view(snapshot, saved, owner))
                    .exceptionally(
                        failure -> {
                          throw Code.OUTCOME_UNKNOWN
                              .refusal(
                                  "webhook %s was saved, but could not be read back; list the webhooks",
                                  saved.id())
                              .causedBy(failure);
                        }));
  }

  private CompletableFuture<?> requireReachable(TenantId owner, @Nullable Position position) {
    if (!(position instanceof Position.After)) {
      return CompletableFuture.allOf();
    }
    if (owner.isSystem()) {
      throw Code.INVALID_WEBHOOK.refusal(
          "a system webhook has a position in each tenant; give since, or the position oldest or head");
    }
    return deliveryState.lastSequence(owner).thenCompose(head -> log.locate(owner, position, head));
  }

  private CompletableFuture<Webhook> view(Snapshot owner, Registration webhook, TenantId tenant) {
    return owner
        .catalog()
        .tags(webhook.filter().tags())
        .thenCombine(
            status(new DeliveryRoute(tenant, owner.tenant(), webhook.id()), webhook),
            (tags, status) -> {
              Registration.Pause pause = webhook.pause();
              return new Webhook(
                  webhook.id(),
                  webhook.url(),
                  webhook.contentType(),
                  webhook.filter().types(),
                  tags.values().stream().map(Tag::name).sorted().toList(),
                  webhook.filter().effect(),
                  webhook.isPaused(),
                  status.position(),
                  status.lag(),
                  pause != null && pause.error() != null ? pause.error() : status.error(),
                  webhook.createdAt());
            });
  }

  /** A webhook that has since been deleted. */
  private static Webhook asRequested(String id, WebhookEdit edit) {
    return new Webhook(
        id,
        requireNonNull(edit.url()),
        requireNonNullElse(edit.contentType(), WebhookContentType.JSON),
        requireNonNullElse(edit.types(), EventTypes.ALL),
        requireNonNullElse(edit.tags(), List.<String>of()).stream()
            .map(TagRef::parse)
            .filter(TagName.class::isInstance)
            .map(TagName.class::cast)
            .sorted()
            .toList(),
        edit.effect().value(),
        Boolean.TRUE.equals(edit.paused()),
        null,
        null,
        null,
        Ids.timeOf(id.substring(Webhook.ID_PREFIX.length())));
  }

  private record Status(@Nullable Long position, @Nullable Long lag, @Nullable String error) {}

  private CompletableFuture<Status> status(DeliveryRoute route, Registration webhook) {
    if (route.tenant().isSystem()) {
      return deliveryState
          .systemError(webhook)
          .thenApply(error -> new Status(null, null, error.orElse(null)));
    }
    return deliveryState
        .lastSequence(route.tenant())
        .thenCompose(head -> deliveryState.load(route, webhook, head))
        .thenApply(
            at ->
                new Status(
                    at.position(),
                    Math.max(0, at.head() - at.position()),
                    at.progress().lastError()));
  }
}
