package dev.tagyard.engine.internal.feed.webhook;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.internal.write.settle.Snapshot;
import dev.tagyard.engine.webhook.CreatedWebhook;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.engine.webhook.WebhookSecret;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.engine.webhook.WebhookUrl;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates, shows, changes and deletes the webhooks of a tenant, or of the system. */
public final class WebhookRegistry {
  private final Node node;
  private final SettledReads reads;
  private final Writer writer;
  private final Positions positions;
  private final @Nullable WebhookSender sender;

  public WebhookRegistry(
      Node node, SettledReads reads, Writer writer, @Nullable WebhookSender sender) {
    this.node = node;
    this.reads = reads;
    this.writer = writer;
    this.positions = new Positions(node);
    this.sender = sender;
  }

  /** The tags that a stored webhook names. Refuses one that cannot be read. */
  public static List<TagId> tagsNamedBy(Document webhook) {
    return Registration.read(webhook).filter().tags().stream().map(TagId.class::cast).toList();
  }

  /** Refuses a webhook's stored position that cannot be read. */
  public static void requireReadable(Document position) {
    Progress.read(position);
  }

  public CompletableFuture<CreatedWebhook> create(TenantId owner, WebhookEdit edit, Actor actor) {
    String id = Webhook.ID_PREFIX + node.ids().next();
    WebhookSecret secret = WebhookSecret.random();
    return write(owner, edit, batch -> WebhookDecisions.create(batch, id, secret, edit, actor))
        .thenApply(webhook -> new CreatedWebhook(webhook, secret));
  }

  public CompletableFuture<Webhook> update(
      TenantId owner, String id, WebhookEdit edit, Actor actor) {
    return write(owner, edit, batch -> WebhookDecisions.update(batch, id, edit, actor));
  }

  public CompletableFuture<Void> delete(TenantId owner, String id) {
    return writer
        .submit(owner, Command.alone(batch -> WebhookDecisions.delete(batch, id)))
        .thenCompose(
            deleted ->
                node.documents()
                    .read(DocumentKind.POSITION, owner, id)
                    .thenCompose(
                        stored ->
                            stored
                                .map(position -> positions.delete(owner, position))
                                .orElse(completedFuture(true)))
                    // The webhook is gone either way, and a later survey clears what is left.
                    .handle((done, failure) -> null));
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
      TenantId owner, WebhookEdit edit, Function<CommitBuilder, Registration> decision) {
    WebhookUrl url = edit.url();
    return (url == null || sender == null ? CompletableFuture.allOf() : sender.check(url))
        .thenCompose(unused -> requireReachable(owner, edit.position()))
        .thenCompose(unused -> writer.submit(owner, Command.alone(decision)))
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
    return node.repository()
        .head(owner)
        .thenCompose(
            head ->
                new LogReader(node.events(), node.bulk(), node.documents())
                    .locate(owner, position, head.sequence()));
  }

  private CompletableFuture<Webhook> view(Snapshot owner, Registration webhook, TenantId tenant) {
    return owner
        .catalog()
        .tags(webhook.filter().tags())
        .thenCombine(
            standing(webhook, tenant),
            (tags, standing) -> {
              Registration.Pause pause = webhook.pause();
              return new Webhook(
                  webhook.id(),
                  webhook.url(),
                  webhook.filter().types(),
                  tags.values().stream().map(Tag::name).sorted().toList(),
                  webhook.filter().effect(),
                  webhook.isPaused(),
                  standing.position(),
                  standing.lag(),
                  pause != null && pause.error() != null ? pause.error() : standing.error(),
                  webhook.createdAt());
            });
  }

  private record Standing(@Nullable Long position, @Nullable Long lag, @Nullable String error) {}

  private CompletableFuture<Standing> standing(Registration webhook, TenantId tenant) {
    if (tenant.isSystem()) {
      return positions
          .sharedError(webhook)
          .thenApply(error -> new Standing(null, null, error.orElse(null)));
    }
    return node.repository()
        .head(tenant)
        .thenCompose(
            head ->
                positions
                    .find(tenant, webhook, head.sequence())
                    .thenApply(Positions.Stored::progress)
                    .thenApply(
                        at ->
                            new Standing(
                                at.position().sequence(),
                                Math.max(0, head.sequence() - at.position().sequence()),
                                at.lastError())));
  }
}
