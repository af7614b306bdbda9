package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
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
  private static final int KEYS_PER_STEP = 2_000;
  private static final int TAGS_PER_STEP = 500;
  private static final int EVENTS_PER_STEP = 1_000;

  private final TagRepository repository;
  private final LogReader log;
  private final Executor workers;
  private final TenantId tenant;
  private final LocalCommits localCommits;
  private final LongPredicate resize;
  private final ActiveTaggings taggings = new ActiveTaggings();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private volatile long size;
  private volatile boolean valid = true;
  private volatile Checkpoint position = Checkpoint.START;

  /** The version of the head that it is exactly at, or null between heads. */
  private volatile @Nullable String version;

  /** Reports its bytes to {@code resize} after each step, which answers whether it may stay. */
  LiveIndex(
      TagRepository repository,
      LogReader log,
      Executor workers,
      TenantId tenant,
      LocalCommits localCommits,
      LongPredicate resize) {
    this.repository = repository;
    this.log = log;
    this.workers = workers;
    this.tenant = tenant;
    this.localCommits = localCommits;
    this.resize = resize;
  }

  /**
   * Builds the index by scanning the store. The scan is not a snapshot, so the log is replayed
   * after each block. That corrects any write that the block saw only part of, and detects a store
   * that has lost commits.
   */
  CompletableFuture<Boolean> build(Head start) {
    version = start.version();
    return log.checkpointAt(tenant, start.sequence())
        .thenAccept(at -> position = at)
        .thenCompose(done -> scan(Scan.TAGGED_ENTITIES, KEYS_PER_STEP, this::addEntities))
        .thenCompose(done -> scan(Scan.NAMES, TAGS_PER_STEP, this::addTags))
        .thenCompose(done -> scan(Scan.BY_TAGGER, KEYS_PER_STEP, this::addTaggings))
        .thenApplyAsync(done -> valid && change(ActiveTaggings::compactIfNeeded), workers);
  }

  CompletableFuture<Boolean> catchUp(Head head) {
    return advanceTo(head, ActiveTaggings::compactIfNeeded);
  }

  boolean isAt(Head head) {
    return head.version().equals(version);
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

  private CompletableFuture<Void> scan(
      Scan scan, int limit, Function<List<ScanKey>, CompletableFuture<Boolean>> step) {
    return valid
        ? Pager.walk(
            Range.of(scan).limit(limit),
            rest -> repository.scan(tenant, rest).thenApplyAsync(keys -> keys, workers),
            step)
        : completedFuture(null);
  }

  private CompletableFuture<Boolean> addEntities(List<ScanKey> keys) {
    return completedFuture(
        change(
            all ->
                keys.forEach(key -> all.number(key.part(Scan.Part.TYPE), key.part(Scan.Part.ID)))));
  }

  private CompletableFuture<Boolean> addTags(List<ScanKey> names) {
    return repository
        .tags(tenant, names.stream().map(ScanKey::tag).collect(toSet()))
        .thenComposeAsync(
            tags ->
                changeThenReplay(all -> tags.forEach(tag -> all.tags().describe(tag.id(), tag))),
            workers);
  }

  private CompletableFuture<Boolean> addTaggings(List<ScanKey> keys) {
    return changeThenReplay(
        all -> {
          for (ScanKey key : keys) {
            all.add(
                key.part(Scan.Part.TYPE),
                key.part(Scan.Part.ID),
                key.tag(),
                key.part(Scan.Part.TAGGER));
          }
        });
  }

  private CompletableFuture<Boolean> changeThenReplay(Consumer<ActiveTaggings> change) {
    return change(change)
        ? repository.head(tenant).thenComposeAsync(head -> advanceTo(head, all -> {}), workers)
        : completedFuture(false);
  }

  /** Replays the events up to the head, from this node's own commits if it can. */
  private CompletableFuture<Boolean> advanceTo(Head head, Consumer<ActiveTaggings> afterStep) {
    Optional<List<Envelope>> local = localCommits.between(version, head);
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
                          replay(events, afterStep);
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

  private void replay(List<Envelope> events, Consumer<ActiveTaggings> afterStep) {
    if (!events.isEmpty()) {
      version = null;
      change(EventReplay.of(events).andThen(afterStep));
      position = Envelopes.checkpoint(events.get(events.size() - 1));
    }
  }

  private boolean change(Consumer<ActiveTaggings> change) {
    lock.writeLock().lock();
    try {
      change.accept(taggings);
    } finally {
      lock.writeLock().unlock();
    }
    size = taggings.size();
    if (!resize.test(taggings.bytes())) {
      valid = false;
    }
    return valid;
  }
}
