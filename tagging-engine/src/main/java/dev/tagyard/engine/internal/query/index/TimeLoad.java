package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.TagRepository;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads the applied times into an index that is in use. Events set the times of the rows that they
 * touch from the start, and win over the scan, so the two need no order between them.
 */
record TimeLoad(TagRepository repository, Executor workers, TenantId tenant, LiveIndex index) {
  private static final int KEYS_PER_BLOCK = 4_000;
  private static final int SCANS_AT_ONCE = 4;

  /** Completes with a head that the index must reach before the times are read from it. */
  CompletableFuture<Head> run() {
    Queue<Supplier<Range>> ranges = new ConcurrentLinkedQueue<>();
    index.change(
        all -> {
          all.keepTimes();
          if (all.taggers().all().size() < all.tags().all().size()) {
            all.taggers()
                .all()
                .forEach(
                    tagger -> ranges.add(() -> Range.of(Keyspace.APPLIED_BY_TAGGER, tagger.key())));
          } else {
            all.tags()
                .all()
                .forEach(
                    tag ->
                        ranges.add(() -> Range.of(Keyspace.APPLIED_WITH_TAG, tag.key().value())));
          }
        });
    return Futures.all(
            Stream.generate(() -> Futures.until(() -> scanNext(ranges)))
                .limit(SCANS_AT_ONCE)
                .toList())
        .thenCompose(done -> repository.head(tenant));
  }

  /** Returns whether there was nothing left to do. */
  private CompletableFuture<Boolean> scanNext(Queue<Supplier<Range>> ranges) {
    Supplier<Range> next = ranges.poll();
    if (next == null || !index.isValid()) {
      return completedFuture(true);
    }
    return Pager.walk(
            next.get().limit(KEYS_PER_BLOCK),
            range -> repository.scan(tenant, range),
            keys ->
                CompletableFuture.supplyAsync(
                    () -> index.change(all -> keys.forEach(all::fillTime)), workers))
        .thenApply(done -> false);
  }
}
