package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * One tenant's taggings in memory. One task at a time builds it or catches it up, in bounded steps,
 * while any number read it.
 */
final class Replica {
  private static final int KEYS_A_STEP = 2_000;
  private static final int TAGS_A_STEP = 500;

  private final TagRepository repository;
  private final Executor workers;

  private final TenantId tenant;
  private final LongConsumer onResize;
  private final LogFollower follower;
  private final ActiveTaggings taggings = new ActiveTaggings();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private volatile long size;

  /** Tells {@code onResize} its bytes after each step, which stops it by throwing. */
  Replica(
      TagRepository repository,
      LogReader log,
      Executor workers,
      TenantId tenant,
      OwnCommits ownCommits,
      LongConsumer onResize) {
    this.repository = repository;
    this.workers = workers;

    this.tenant = tenant;
    this.onResize = onResize;
    this.follower = new LogFollower(log, workers, tenant, ownCommits);
  }

  /**
   * Scans the store. The scan is no snapshot, so the log is replayed after each block: that mends
   * what the block saw half of, and notices at once if the store has gone back in time.
   */
  CompletableFuture<Void> build(Head start) {
    return follower
        .startAt(start)
        .thenCompose(done -> scan(Range.of(Scan.TAGGED_ENTITIES).limit(KEYS_A_STEP), this::number))
        .thenCompose(done -> scan(Range.of(Scan.NAMES).limit(TAGS_A_STEP), this::describe))
        .thenCompose(done -> scan(Range.of(Scan.BY_TAGGER).limit(KEYS_A_STEP), this::add))
        .thenRunAsync(() -> change(ActiveTaggings::tidy), workers);
  }

  CompletableFuture<Void> catchUp(Head head) {
    return follower.advanceTo(
        head, events -> change(Replay.of(events).andThen(ActiveTaggings::tidy)));
  }

  boolean isAt(Head head) {
    return follower.isAt(head);
  }

  long eventsBehind(Head head) {
    return follower.eventsBehind(head);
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
      Range range, Function<List<ScanKey>, CompletableFuture<Void>> step) {
    return Pager.forEachPage(
        range, rest -> repository.scan(tenant, rest).thenApplyAsync(keys -> keys, workers), step);
  }

  private CompletableFuture<Void> number(List<ScanKey> entities) {
    change(
        all ->
            entities.forEach(key -> all.number(key.part(Scan.Part.TYPE), key.part(Scan.Part.ID))));
    return completedFuture(null);
  }

  private CompletableFuture<Void> describe(List<ScanKey> names) {
    return repository
        .tags(tenant, names.stream().map(ScanKey::tag).collect(toSet()))
        .thenAcceptAsync(
            tags -> change(all -> tags.forEach(tag -> all.tags().describe(tag.id(), tag))), workers)
        .thenCompose(done -> replay());
  }

  private CompletableFuture<Void> add(List<ScanKey> keys) {
    change(
        all -> {
          for (ScanKey key : keys) {
            all.add(
                key.part(Scan.Part.TYPE),
                key.part(Scan.Part.ID),
                key.tag(),
                key.part(Scan.Part.TAGGER));
          }
        });
    return replay();
  }

  private CompletableFuture<Void> replay() {
    return repository
        .head(tenant)
        .thenComposeAsync(
            head -> follower.advanceTo(head, events -> change(Replay.of(events))), workers);
  }

  private void change(Consumer<ActiveTaggings> change) {
    lock.writeLock().lock();
    try {
      change.accept(taggings);
    } finally {
      lock.writeLock().unlock();
    }
    size = taggings.size();
    onResize.accept(taggings.bytes());
  }
}
