package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fills an index by scanning the store. The scan is not a snapshot, so the log is replayed after
 * each block. That corrects any write that the block saw only part of, and detects a store that has
 * lost commits.
 *
 * <p>On a quiet node it reads each block while it adds the one before. While other tenants make
 * calls, it reads small blocks one at a time, and pauses between them.
 */
final class IndexBuild {
  private static final int KEYS_PER_BLOCK = 4_000;
  private static final int TAGS_PER_BLOCK = 500;
  private static final int YIELDING_DIVISOR = 10;

  /** A block that takes longer was waiting for the network, which delays no other tenant. */
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(5);

  /** Adds a block to the index. */
  private interface Addition {
    CompletableFuture<Boolean> run();
  }

  /** One scan, and how its keys become an addition. */
  private record Pass(
      Keyspace keyspace,
      int blockSize,
      Function<List<StoreKey>, CompletableFuture<Addition>> prepare) {}

  /** The rest of the scan is null after its last block. */
  private record Block(Addition addition, @Nullable Range rest, Stopwatch age) {}

  private final TagRepository repository;
  private final Activity activity;
  private final Scheduler scheduler;
  private final Executor workers;
  private final TenantId tenant;
  private final LiveIndex index;

  IndexBuild(
      TagRepository repository,
      Activity activity,
      Scheduler scheduler,
      Executor workers,
      TenantId tenant,
      LiveIndex index) {
    this.repository = repository;
    this.activity = activity;
    this.scheduler = scheduler;
    this.workers = workers;
    this.tenant = tenant;
    this.index = index;
  }

  /** Completes with whether the index is valid. */
  CompletableFuture<Boolean> run(Head start) {
    List<Pass> passes =
        List.of(
            new Pass(Keyspace.TAGGED_ENTITIES, KEYS_PER_BLOCK, this::entities),
            new Pass(Keyspace.STATEFUL_ENTITIES, KEYS_PER_BLOCK, this::states),
            new Pass(Keyspace.NAMES, TAGS_PER_BLOCK, this::tags),
            new Pass(Keyspace.BY_TAGGER, KEYS_PER_BLOCK, this::taggings));
    return index
        .beginLoad(start)
        .thenCompose(begun -> Futures.forEach(passes, this::scan))
        .thenApplyAsync(done -> index.endLoad(), workers);
  }

  private CompletableFuture<Boolean> scan(Pass pass) {
    if (!index.isValid()) {
      return completedFuture(false);
    }
    return read(pass, Range.of(pass.keyspace()))
        .thenCompose(
            first ->
                Futures.iterate(
                    first,
                    block -> block.rest() == null || !index.isValid(),
                    block -> addAndReadNext(pass, block)))
        .thenCompose(last -> last.addition().run());
  }

  private CompletableFuture<Block> addAndReadNext(Pass pass, Block block) {
    Range rest = requireNonNull(block.rest());
    if (activity.isAnyBut(tenant)) {
      return block
          .addition()
          .run()
          .thenCompose(added -> pause(block.age().elapsed()))
          .thenCompose(paused -> read(pass, rest));
    }
    // This starts after the block's head was read, so it cannot undo the replay up to that head.
    CompletableFuture<Block> next = read(pass, rest);
    return block.addition().run().thenCompose(added -> next);
  }

  private CompletableFuture<Void> pause(Duration worked) {
    return scheduler.delay(worked.compareTo(LONGEST_PAUSE) < 0 ? worked : LONGEST_PAUSE);
  }

  private CompletableFuture<Block> read(Pass pass, Range range) {
    int size = pass.blockSize() / (activity.isAnyBut(tenant) ? YIELDING_DIVISOR : 1);
    Stopwatch age = scheduler.startStopwatch();
    return repository
        .scan(tenant, range.limit(size))
        .thenCompose(
            keys -> {
              Range rest = keys.size() < size ? null : range.after(keys.get(size - 1));
              return pass.prepare()
                  .apply(keys)
                  .thenApplyAsync(addition -> new Block(addition, rest, age), workers);
            });
  }

  /** Nothing is replayed yet, so that the entities are numbered in order. */
  private CompletableFuture<Addition> entities(List<StoreKey> keys) {
    Consumer<ActiveTaggings> numbering =
        all ->
            keys.forEach(
                key -> all.number(key.part(Keyspace.Part.TYPE), key.part(Keyspace.Part.ID)));
    return completedFuture(() -> completedFuture(index.change(numbering)));
  }

  private CompletableFuture<Addition> states(List<StoreKey> keys) {
    return withReplay(
        all ->
            keys.forEach(
                key ->
                    all.setHasState(
                        key.part(Keyspace.Part.TYPE), key.part(Keyspace.Part.ID), true)));
  }

  private CompletableFuture<Addition> tags(List<StoreKey> names) {
    return repository
        .tags(tenant, names.stream().map(StoreKey::tag).collect(toSet()))
        .thenCompose(
            tags -> withReplay(all -> tags.forEach(tag -> all.tags().describe(tag.id(), tag))));
  }

  private CompletableFuture<Addition> taggings(List<StoreKey> keys) {
    return withReplay(
        all -> {
          for (StoreKey key : keys) {
            all.add(
                key.part(Keyspace.Part.TYPE),
                key.part(Keyspace.Part.ID),
                key.tag(),
                key.part(Keyspace.Part.TAGGER),
                AppliedTimes.UNKNOWN);
          }
        });
  }

  private CompletableFuture<Addition> withReplay(Consumer<ActiveTaggings> change) {
    return repository.head(tenant).thenApply(head -> () -> index.load(change, head));
  }
}
