package dev.tagyard.engine.internal.feed.webhook;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Document;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The stored progress of each lane, outside the head. */
final class Positions {
  private final Node node;
  private final LogReader log;

  /**
   * A lane's progress, and the document that the next write must replace.
   *
   * @param recorded false if the progress follows from the webhook's start, and is not stored yet
   */
  record Stored(Progress progress, @Nullable Document document, boolean recorded) {}

  /**
   * Why a lane cannot go on from its position.
   *
   * @param end the sequence after which it can
   */
  record Gap(String cause, long end) {}

  Positions(Node node) {
    this.node = node;
    this.log = new LogReader(node.events(), node.bulk(), node.documents());
  }

  CompletableFuture<Stored> find(TenantId tenant, Registration webhook, long head) {
    return node.documents()
        .read(DocumentKind.POSITION, tenant, webhook.id())
        .thenCompose(stored -> interpret(tenant, webhook, head, stored.orElse(null)));
  }

  /** What is stored, unless the webhook has been told since then to go on from elsewhere. */
  CompletableFuture<Stored> interpret(
      TenantId tenant, Registration webhook, long head, @Nullable Document document) {
    Registration.Start start = webhook.start();
    Progress stored = document == null ? null : Progress.read(document);
    if (stored != null && stored.revision() >= start.revision()) {
      return completedFuture(new Stored(stored, document, true));
    }
    Long after = start.after();
    // The old course may have an attempt under way, and the receiver gets one event at a time.
    boolean leased = stored != null && stored.leased();
    Instant until = stored == null ? node.clock().now() : stored.until();
    return (after == null ? log.lastBefore(tenant, start.since(), 0, head) : completedFuture(after))
        .thenApply(
            position ->
                new Stored(
                    new Progress(
                        start.revision(), new Checkpoint(position, null), 0, null, leased, until),
                    document,
                    false));
  }

  /**
   * For a position that the log refused. Empty if the tenant is being erased, or the lane has
   * moved.
   */
  CompletableFuture<Optional<Gap>> gapAfter(Lane lane, Stored seen) {
    TenantId tenant = lane.tenant();
    return node.repository()
        .head(tenant)
        .thenCombine(
            node.documents().read(DocumentKind.POSITION, tenant, lane.webhook()),
            (head, document) ->
                head.isEmpty()
                        || head.phase() != Head.Phase.OPEN
                        || !Objects.equals(document.orElse(null), seen.document())
                    ? completedFuture(Optional.<Gap>empty())
                    : measure(tenant, seen.progress(), head.sequence()).thenApply(Optional::of))
        .thenCompose(gap -> gap);
  }

  /** Where another log began is not known, but its own events are newer than the progress. */
  private CompletableFuture<Gap> measure(TenantId tenant, Progress progress, long head) {
    long position = progress.position().sequence();
    return log.floor(tenant)
        .thenCompose(
            floor ->
                floor > position
                    ? completedFuture(
                        new Gap(
                            "events "
                                + (position + 1)
                                + " to "
                                + floor
                                + " passed the retention before they were delivered",
                            floor))
                    : log.lastBefore(tenant, progress.writtenNoEarlierThan(), floor, head)
                        .thenApply(
                            end ->
                                new Gap(
                                    "its position "
                                        + position
                                        + " is from another log, since the tenant was restored or its store lost data",
                                    end)));
  }

  /** Empty if another node has written first. */
  CompletableFuture<Optional<Stored>> replace(Lane lane, Stored seen, Progress next) {
    Document document = DocumentKind.POSITION.create(node.ids(), lane.webhook(), next.data());
    return node.repository()
        .swapDocument(lane.tenant(), new Change<>(seen.document(), document))
        .thenApply(
            swapped -> swapped ? Optional.of(new Stored(next, document, true)) : Optional.empty());
  }

  /** The latest failure of a system webhook in any tenant, which is kept where the webhook is. */
  CompletableFuture<Optional<String>> sharedError(Registration webhook) {
    return node.documents()
        .read(DocumentKind.POSITION, TenantId.SYSTEM, webhook.id())
        .thenApply(
            stored ->
                stored
                    .map(Progress::read)
                    .filter(progress -> progress.revision() == webhook.revision())
                    .map(Progress::lastError));
  }

  /** Records a lane's failure as the latest, or takes it back once the lane has recovered. */
  CompletableFuture<Boolean> share(Lane lane, Progress progress) {
    String error = progress.lastError();
    return node.documents()
        .read(DocumentKind.POSITION, TenantId.SYSTEM, lane.webhook())
        .thenCompose(
            stored -> {
              if (error != null) {
                var shared =
                    new Progress(
                        progress.revision(),
                        Checkpoint.START,
                        progress.failures(),
                        lane.describe(error),
                        false,
                        node.clock().now());
                Document next =
                    DocumentKind.POSITION.create(node.ids(), lane.webhook(), shared.data());
                return node.repository()
                    .swapDocument(TenantId.SYSTEM, new Change<>(stored.orElse(null), next));
              }
              boolean own =
                  stored
                      .map(Progress::read)
                      .map(Progress::lastError)
                      .filter(text -> text.startsWith(lane.describe("")))
                      .isPresent();
              return own ? delete(TenantId.SYSTEM, stored.orElseThrow()) : completedFuture(false);
            });
  }

  CompletableFuture<Boolean> delete(TenantId tenant, Document document) {
    return node.repository().swapDocument(tenant, Change.deleted(document));
  }
}
