package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's index, kept up to date from its log. One task at a time builds it or catches it up,
 * in bounded steps, while any number of questions read it.
 *
 * <p>Each step returns whether the index is still valid. It is not once it has been evicted, or can
 * no longer follow the log, and must then be discarded.
 */
final class LiveIndex {

  private static final int EVENTS_PER_STEP = 1_000;

  private final LogReader log;
  private final Executor workers;
  private final TenantId tenant;
  private final LocalCommits localCommits;
  private final LongPredicate resize;
  private final ActiveTaggings taggings = new ActiveTaggings();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final AtomicLong steps = new AtomicLong();
  private volatile long size;
  private volatile boolean valid = true;
  private volatile Checkpoint position = Checkpoint.START;

  /** The version of the head that it is exactly at, or null between heads. */
  private volatile @Nullable String version;

  /** Reports its bytes to {@code resize} after each step, which answers whether it may stay. */
  LiveIndex(
      LogReader log,
      Executor workers,
      TenantId tenant,
      LocalCommits localCommits,
      LongPredicate resize) {

    this.log = log;
    this.workers = workers;
    this.tenant = tenant;
    this.localCommits = localCommits;
    this.resize = resize;
  }

  /** Begins an {@link IndexBuild}, whose reads of the store all start after this head was read. */
  CompletableFuture<Void> beginLoad(Head start) {
    version = start.version();
    taggings.tags().suspendRanking();
    return log.checkpointAt(tenant, start.sequence()).thenAccept(at -> position = at);
  }

  /** Adds what was read from the store, and replays the log up to a head that was read after it. */
  CompletableFuture<Boolean> load(Consumer<ActiveTaggings> block, Head head) {
    return change(block) ? advanceTo(head, all -> {}) : completedFuture(false);
  }

  boolean endLoad() {
    return valid
        && change(
            all -> {
              all.tags().resumeRanking();
              all.compactIfNeeded();
            });
  }

  CompletableFuture<Boolean> catchUp(Head head) {
    return advanceTo(head, ActiveTaggings::compactIfNeeded);
  }

  boolean isAt(Head head) {
    return head.version().equals(version);
  }

  /** Whether it is at the head, or can get there without reading the store. */
  boolean isLinkedTo(Head head) {
    return localCommits.between(version, head).isPresent();
  }

  boolean isValid() {
    return valid;
  }

  /** A number that grows with each step. */
  long progress() {
    return steps.get();
  }

  long eventsBehind(Head head) {
    return head.sequence() - position.sequence();
  }

  /** How many taggings it holds. */
  long size() {
    return size;
  }

  <T> T read(Function<TenantIndex, T> question) {
    lock.readLock().lock();
    try {
      return question.apply(new TenantIndex(taggings));
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Replays the events up to the head, from this node's own commits if it can. */
  private CompletableFuture<Boolean> advanceTo(Head head, Consumer<ActiveTaggings> afterStep) {
    Optional<Collection<IndexUpdate>> local = localCommits.between(version, head);
    if (local.isPresent()) {
      replay(local.get(), afterStep);
      version = valid ? head.version() : null;
      return completedFuture(valid);
    }
    // A checkpoint without an event's mark cannot detect that the log was replaced.
    if (Objects.equals(position.mark(), Checkpoint.START.mark())
        || head.phase() != Head.Phase.OPEN) {
      valid = false;
      return completedFuture(false);
    }
    return Futures.until(
            () ->
                nextEvents(head)
                    .thenApplyAsync(
                        events -> {
                          // A redacted removal does not say which tagging it removed.
                          if (events.stream().anyMatch(Envelopes::isRedacted)) {
                            valid = false;
                            return true;
                          }
                          replay(
                              events.isEmpty() ? List.of() : List.of(IndexUpdate.of(events)),
                              afterStep);
                          if (valid && eventsBehind(head) == 0) {
                            version = head.version();
                          }
                          return !valid || eventsBehind(head) <= 0;
                        },
                        workers))
        .thenApply(done -> valid);
  }

  private CompletableFuture<List<Envelope>> nextEvents(Head head) {
    int wanted = (int) Math.min(EVENTS_PER_STEP, Math.max(0, eventsBehind(head)));
    return wanted > 0
        ? log.envelopes(tenant, position, wanted)
        : log.verify(tenant, position).thenApply(same -> List.of());
  }

  private void replay(Collection<IndexUpdate> updates, Consumer<ActiveTaggings> afterStep) {
    if (!updates.isEmpty()) {
      version = null;
      change(
          all -> {
            for (IndexUpdate update : updates) {
              update.applyTo(all);
              position = update.end();
            }
            afterStep.accept(all);
          });
    }
  }

  /** Makes one step. */
  boolean change(Consumer<ActiveTaggings> change) {
    long bytes;
    lock.writeLock().lock();
    try {
      change.accept(taggings);
      size = taggings.size();
      bytes = taggings.bytes();
    } finally {
      lock.writeLock().unlock();
    }
    steps.incrementAndGet();
    if (!resize.test(bytes)) {
      valid = false;
    }
    return valid;
  }
}
