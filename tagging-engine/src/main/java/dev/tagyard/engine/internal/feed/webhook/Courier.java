package dev.tagyard.engine.internal.feed.webhook;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.support.memory.Reservation;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Moves one lane on, a round at a time. A round reads the webhook afresh, takes the lease, sends
 * for about a second, and records how far it got. If the node dies, another repeats that round.
 */
final class Courier {
  private static final System.Logger LOG = System.getLogger(Courier.class.getName());
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final int EVENTS_PER_ROUND = 100;

  private final Node node;
  private final SettledReads reads;
  private final Writer writer;
  private final Positions positions;
  private final LogReader log;
  private final WebhookSender sender;
  private final Lane lane;
  private volatile @Nullable CompletableFuture<Optional<WebhookSender.Receipt>> attempt;
  private volatile boolean recalled;

  Courier(Node node, SettledReads reads, Writer writer, WebhookSender sender, Lane lane) {
    this.node = node;
    this.reads = reads;
    this.writer = writer;
    this.positions = new Positions(node);
    this.log = new LogReader(node.events(), node.bulk(), node.documents());
    this.sender = sender;
    this.lane = lane;
  }

  /** Completes when there is nothing that it can do now. */
  CompletableFuture<Void> run() {
    return Futures.until(
        () -> recalled ? completedFuture(true) : round().thenApply(moved -> !moved));
  }

  /**
   * Has it stop waiting for the receiver and give up its lease, so that another node need not wait.
   */
  void recall() {
    recalled = true;
    CompletableFuture<Optional<WebhookSender.Receipt>> underWay = attempt;
    if (underWay != null) {
      underWay.complete(Optional.empty());
    }
  }

  /** Returns whether it moved on, and so may have more to do. */
  private CompletableFuture<Boolean> round() {
    return reads
        .snapshot(lane.tenant())
        .thenCompose(
            snapshot -> {
              long head = LogReader.endOf(snapshot.head());
              Registration webhook = lane.registration(snapshot.catalog()).orElse(null);
              if (webhook == null
                  || snapshot.head().isEmpty()
                  || snapshot.head().phase() != Head.Phase.OPEN) {
                return completedFuture(false);
              }
              return positions
                  .find(lane.tenant(), webhook, head)
                  .thenCompose(seen -> proceed(webhook, seen, head));
            });
  }

  private CompletableFuture<Boolean> proceed(
      Registration webhook, Positions.Stored seen, long head) {
    Progress progress = seen.progress();
    if (webhook.isPaused()) {
      // Written down now, its place is still known when the events after it have been trimmed.
      return seen.recorded()
          ? completedFuture(false)
          : record(seen, progress).thenApply(unused -> false);
    }
    long position = progress.position().sequence();
    if (position == head
        || progress.revision() > webhook.revision()
        || progress.readyAt(webhook, node.clock().now()).isAfter(node.clock().now())) {
      return completedFuture(false);
    }
    if (position > head) {
      // Another node may have delivered events that are newer than this look at the head.
      return node.repository()
          .head(lane.tenant())
          .thenCompose(
              latest ->
                  latest.sequence() >= position ? completedFuture(true) : expired(webhook, seen));
    }
    return log.read(
            lane.tenant(), progress.position(), (int) Math.min(EVENTS_PER_ROUND, head - position))
        .handleAsync(
            (block, failure) -> {
              if (failure == null) {
                return node.memory()
                    .open(lane.tenant(), MemoryBudget.Use.DELIVERIES)
                    .during(memory -> deliver(webhook, seen, held(block, memory)));
              }
              return LogReader.isExpiry(failure)
                  ? expired(webhook, seen)
                  : CompletableFuture.<Boolean>failedFuture(failure);
            },
            node.workers())
        .thenCompose(moved -> moved);
  }

  /** A receiver may be slow, so the block is counted while it is sent, and cut if room is short. */
  private static List<FeedEvent> held(List<FeedEvent> block, Reservation memory) {
    if (memory.tryGrow(Footprint.sum(block, LogReader::bytesOf))) {
      return block;
    }
    List<FeedEvent> part = LogReader.smallPartOf(block);
    memory.add(Footprint.sum(part, LogReader::bytesOf));
    return part;
  }

  /** The log does not lead on from its position. */
  private CompletableFuture<Boolean> expired(Registration webhook, Positions.Stored seen) {
    return positions
        .gapAfter(lane, seen)
        .thenCompose(
            found -> found.map(gap -> cross(webhook, seen, gap)).orElse(completedFuture(false)));
  }

  /** Pauses and says why. Only once someone has resumed it does it go on. */
  private CompletableFuture<Boolean> cross(
      Registration webhook, Positions.Stored seen, Positions.Gap gap) {
    if (webhook.gapsAcceptedAt() > seen.progress().revision()) {
      LOG.log(
          System.Logger.Level.WARNING,
          "webhook {0} of tenant {1} goes on, though {2}",
          lane.webhook(),
          lane.tenant(),
          gap.cause());
      return record(
          seen,
          Progress.at(webhook.revision(), new Checkpoint(gap.end(), null), node.clock().now()));
    }
    return halt(
        webhook,
        Registration.Reason.BEHIND,
        gap.cause() + "; resume it to go on after " + gap.end());
  }

  private CompletableFuture<Boolean> deliver(
      Registration webhook, Positions.Stored seen, List<FeedEvent> block) {
    List<FeedEvent> wanted = block.stream().filter(webhook.filter()::passes).toList();
    if (wanted.isEmpty()) {
      return record(
          seen,
          Progress.at(
              webhook.revision(), block.get(block.size() - 1).checkpoint(), node.clock().now()));
    }
    return positions
        .replace(lane, seen, seen.progress().lease(webhook, node.clock().now()))
        .thenCompose(
            leased ->
                leased
                    .map(held -> send(webhook, held, wanted, block))
                    .orElse(completedFuture(false)));
  }

  private CompletableFuture<Boolean> send(
      Registration webhook, Positions.Stored held, List<FeedEvent> events, List<FeedEvent> block) {
    var round = node.scheduler().startStopwatch();
    return Futures.iterate(
            new Tally(0, null),
            tally ->
                tally.failure() != null
                    || tally.sent() == events.size()
                    || recalled
                    || round.passed(ROUND),
            tally -> attempt(webhook, events.get(tally.sent())).thenApply(tally::after))
        .thenCompose(
            tally -> {
              int passed =
                  tally.sent() == events.size()
                      ? block.size()
                      : block.indexOf(events.get(tally.sent()));
              Progress before = held.progress();
              Progress moved =
                  passed > 0 ? before.advance(block.get(passed - 1).checkpoint()) : before;
              if (tally.failure() instanceof WebhookSender.Receipt.Gone gone) {
                return finish(held, moved.fail(gone.reason(), node.clock().now()))
                    .thenCompose(
                        unused ->
                            halt(
                                webhook,
                                Registration.Reason.GONE,
                                gone.reason() + "; resume it to try again"));
              }
              return tally.failure() instanceof WebhookSender.Receipt.Failed failed
                  ? finish(held, moved.fail(failed.reason(), node.clock().now()))
                      .thenApply(unused -> false)
                  : finish(held, moved.release(node.clock().now()));
            });
  }

  /** How many of a round's events have been delivered, and what stopped the next. */
  private record Tally(int sent, WebhookSender.@Nullable Receipt failure) {
    Tally after(Optional<WebhookSender.Receipt> receipt) {
      return receipt.orElse(null) instanceof WebhookSender.Receipt.Delivered
          ? new Tally(sent + 1, null)
          : new Tally(sent, receipt.orElse(null));
    }
  }

  /** Empty if it was recalled first. */
  private CompletableFuture<Optional<WebhookSender.Receipt>> attempt(
      Registration webhook, FeedEvent event) {
    CompletableFuture<Optional<WebhookSender.Receipt>> receipt =
        Futures.started(() -> sender.send(webhook.url(), webhook.secret(), event))
            .exceptionally(this::senderBroke)
            .completeOnTimeout(
                new WebhookSender.Receipt.Failed(webhook.url() + " did not answer in time"),
                WebhookSender.TIMEOUT.toMillis(),
                TimeUnit.MILLISECONDS)
            .thenApplyAsync(Optional::of, node.workers());
    attempt = receipt;
    if (recalled) {
      receipt.complete(Optional.empty());
    }
    return receipt;
  }

  private WebhookSender.Receipt senderBroke(Throwable failure) {
    LOG.log(System.Logger.Level.ERROR, "webhook " + lane.webhook() + " could not be sent", failure);
    return new WebhookSender.Receipt.Failed("the event could not be sent; see the server's log");
  }

  private CompletableFuture<Boolean> finish(Positions.Stored held, Progress next) {
    boolean news =
        lane.owner().isSystem()
            && (next.lastError() != null || held.progress().lastError() != null);
    return record(held, next)
        .thenCompose(
            saved ->
                saved && news
                    ? positions.share(lane, next).thenApply(unused -> true)
                    : completedFuture(saved));
  }

  private CompletableFuture<Boolean> record(Positions.Stored seen, Progress next) {
    return positions.replace(lane, seen, next).thenApply(Optional::isPresent);
  }

  private CompletableFuture<Boolean> halt(
      Registration webhook, Registration.Reason reason, String error) {
    var pause = new Registration.Pause(reason, lane.describe(error));
    return writer
        .submit(lane.owner(), Command.alone(batch -> WebhookDecisions.halt(batch, webhook, pause)))
        .thenApply(
            halted -> {
              if (halted) {
                LOG.log(
                    System.Logger.Level.WARNING,
                    "webhook {0} of tenant {1} has paused: {2}",
                    lane.webhook(),
                    lane.tenant(),
                    error);
              }
              return false;
            });
  }
}
