package dev.tagyard.engine.internal.feed.webhook;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Sends couriers to the lanes that have work: at once after this node's commits, and from the hints
 * after anyone's. A tenant's hint stands until all its lanes are idle, so a crash loses nothing.
 */
public final class Deliveries implements TaskRunner {
  private static final Duration SOON = Duration.ofMillis(500);

  /**
   * Clearing a hint costs a commit, so it waits until the tenant has been quiet this long. By then
   * every node has also seen a change to the system's webhooks.
   */
  private static final Duration QUIET = Duration.ofSeconds(5);

  /** A position whose webhook is unknown for this long is not just ahead of this node's cache. */
  private static final Duration ORPHAN_AGE = Duration.ofMinutes(1);

  private static final Duration RECALL_LIMIT = Duration.ofSeconds(2);

  private final Node node;
  private final Catalogs catalogs;
  private final Writer writer;
  private final Positions positions;
  private final Couriers couriers;
  private final SharedCalls<TenantId, Void> sweeps = new SharedCalls<>(system -> sweep());

  public Deliveries(
      Node node, Catalogs catalogs, SettledReads reads, Writer writer, WebhookSender sender) {
    this.node = node;
    this.catalogs = catalogs;
    this.writer = writer;
    this.positions = new Positions(node);
    this.couriers = new Couriers(lane -> new Courier(node, reads, writer, sender, lane));
  }

  /** Only saves time: if it fails, the hint does the same. */
  public void onCommit(Commit commit) {
    TenantId tenant = commit.tenant();
    boolean changesWebhooks =
        commit.changes().documents().stream()
            .anyMatch(change -> change.latest().kind().equals(DocumentKind.WEBHOOK.word()));
    if (tenant.isSystem()) {
      if (changesWebhooks) {
        sweeps.get(tenant);
      }
    } else if (changesWebhooks || !commit.events().isEmpty()) {
      catalogs
          .at(tenant, commit.next())
          .thenAccept(catalog -> Lane.allOf(tenant, catalog).forEach(this::dispatchUnlessPaused));
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    Instant now = node.clock().now();
    // A tenant whose time is far ahead of this node's would never seem quiet.
    Instant quietAt = head.time().isAfter(now.plus(QUIET)) ? now : head.time().plus(QUIET);
    if (tenant.isSystem()) {
      return quietAt.isAfter(now)
          ? completedFuture(Optional.of(quietAt))
          : sweep().thenCompose(unused -> rest(tenant, head, Optional.empty()));
    }
    return survey(tenant, head)
        .thenCompose(
            next -> {
              Instant soon = now.plus(SOON);
              return quietAt.isAfter(now)
                      || next.filter(time -> time.isBefore(now.plus(QUIET))).isPresent()
                  ? completedFuture(Optional.of(soon))
                  : rest(tenant, head, next);
            });
  }

  /** Waits briefly for the couriers to give up their leases. */
  public void close() {
    couriers.close().completeOnTimeout(null, RECALL_LIMIT.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private void dispatchUnlessPaused(Lane lane, Registration webhook) {
    if (!webhook.isPaused()) {
      couriers.dispatch(lane, webhook.url());
    }
  }

  /** Starts what can run now, and returns when a lane next needs looking at. */
  private CompletableFuture<Optional<Instant>> survey(TenantId tenant, Head head) {
    return catalogs
        .at(tenant, head)
        .thenCombine(
            node.documents().readAll(DocumentKind.POSITION, tenant),
            (catalog, documents) -> {
              Map<String, Document> unclaimed = new HashMap<>();
              documents.forEach(document -> unclaimed.put(document.id(), document));
              List<CompletableFuture<Optional<Instant>>> lanes = new ArrayList<>();
              Lane.allOf(tenant, catalog)
                  .forEach(
                      (lane, webhook) ->
                          lanes.add(
                              positions
                                  .interpret(
                                      tenant,
                                      webhook,
                                      head.sequence(),
                                      unclaimed.remove(lane.webhook()))
                                  .thenApply(
                                      seen -> attend(lane, webhook, seen, head.sequence()))));
              unclaimed.values().stream()
                  .filter(
                      orphan ->
                          Progress.read(orphan)
                              .until()
                              .plus(ORPHAN_AGE)
                              .isBefore(node.clock().now()))
                  .forEach(orphan -> positions.delete(tenant, orphan));
              return lanes;
            })
        .thenCompose(Futures::all)
        .thenApply(
            times -> times.stream().flatMap(Optional::stream).min(Comparator.naturalOrder()));
  }

  private Optional<Instant> attend(
      Lane lane, Registration webhook, Positions.Stored seen, long head) {
    Progress progress = seen.progress();
    Instant now = node.clock().now();
    // Progress under a later revision shows that this node has yet to hear of a change.
    boolean parked =
        webhook.isPaused() && seen.recorded() && progress.revision() <= webhook.revision();
    if (progress.position().sequence() == head || parked) {
      return Optional.empty();
    }
    Instant ready = progress.readyAt(webhook, now);
    if (webhook.isPaused() || !ready.isAfter(now)) {
      couriers.dispatch(lane, webhook.url());
      return Optional.of(now);
    }
    // A lease is usually given up long before its end.
    return Optional.of(progress.leased() ? now : ready);
  }

  /** Returns {@code next}, once no commit in flight can have work that the survey did not see. */
  private CompletableFuture<Optional<Instant>> rest(
      TenantId tenant, Head seen, Optional<Instant> next) {
    return writer.submit(
        tenant,
        Command.alone(
            batch -> {
              Head base = batch.base();
              if (base.sequence() != seen.sequence()
                  || !base.settingsVersion().equals(seen.settingsVersion())) {
                return Optional.of(node.clock().now());
              }
              if (!base.isEmpty()) {
                batch.force(base.dueAt(), base.phase());
              }
              return next;
            }));
  }

  /** After a change to the system's webhooks, finds the tenants that it has given work. */
  private CompletableFuture<Void> sweep() {
    return catalogs
        .refreshSystem()
        .thenCompose(
            unused ->
                Pager.forEachTenant(
                    node.repository(),
                    tenant -> tenant.isSystem() ? completedFuture(null) : markIfBehind(tenant)));
  }

  private CompletableFuture<Void> markIfBehind(TenantId tenant) {
    return node.repository()
        .head(tenant)
        .thenCompose(
            head ->
                LogReader.endOf(head) == 0
                    ? completedFuture(Optional.<Instant>empty())
                    : survey(tenant, head))
        .thenCompose(
            next ->
                next.map(time -> node.hints().mark(BackgroundTask.DELIVERY, tenant, time))
                    .orElseGet(CompletableFuture::allOf));
  }
}
