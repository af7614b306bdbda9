package dev.tagyard.engine.internal.query.scan;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** One pass over a list: the members of a merge, turned into items a batch at a time. */
public final class Walk<T> {
  private static final int BATCH = 500;

  /** Turns members into items, in order. It may read records, and leave members out. */
  @FunctionalInterface
  public interface Refiner<T> {
    CompletableFuture<List<T>> refine(List<List<String>> members);
  }

  private final LeapfrogMerge merge;
  private final Refiner<T> refiner;

  public Walk(LeapfrogMerge merge, Refiner<T> refiner) {
    this.merge = merge;
    this.refiner = refiner;
  }

  /** A walk in which every member is an item. */
  public static <T> Walk<T> mapping(LeapfrogMerge merge, Function<List<String>, T> item) {
    return new Walk<>(merge, members -> completedFuture(members.stream().map(item).toList()));
  }

  /**
   * The first {@code limit} items, or as many as the work budget allows. If they are the whole
   * list, the slice has its total.
   */
  public CompletableFuture<Slice<T>> page(int limit, Function<T, List<String>> keyOf) {
    List<T> found = new ArrayList<>();
    var skipped = new AtomicInteger();
    boolean fromStart = KeyOrder.START.equals(merge.position());
    return Futures.until(
            () -> {
              int wanted = Math.max(limit + 1 - found.size(), Math.min(skipped.get(), BATCH));
              return next(wanted)
                  .thenApply(
                      items -> {
                        found.addAll(items);
                        skipped.addAndGet(wanted - items.size());
                        return found.size() > limit
                            || merge.position() == null
                            || merge.reader().isSpent();
                      });
            })
        .thenApply(
            done ->
                found.size() > limit
                    ? Slice.of(found, limit, keyOf)
                    : new Slice<>(found, merge.position(), null))
        .thenApply(
            slice ->
                fromStart && slice.next() == null ? slice.withTotal(slice.items().size()) : slice);
  }

  /** Visits every item, and returns how many there were. */
  public CompletableFuture<StoreResult<Long>> forEach(Consumer<T> visitor) {
    return forEachBatch(
        items -> {
          items.forEach(visitor);
          return completedFuture(null);
        });
  }

  /** As {@link #forEach}, for a visitor that has to wait for something. */
  public CompletableFuture<StoreResult<Long>> forEachBatch(
      Function<List<T>, CompletableFuture<Void>> visitor) {
    return Futures.iterate(
            0L,
            count -> merge.position() == null || merge.reader().isSpent(),
            count ->
                next(BATCH)
                    .thenCompose(
                        items -> visitor.apply(items).thenApply(done -> count + items.size())))
        .thenApply(
            count ->
                merge.position() == null
                    ? new StoreResult.Complete<>(count)
                    : merge.reader().overBudget());
  }

  public CompletableFuture<StoreResult<Long>> count() {
    return forEach(item -> {});
  }

  private CompletableFuture<List<T>> next(int wanted) {
    return merge
        .next(wanted)
        .thenCompose(
            members -> members.isEmpty() ? completedFuture(List.of()) : refiner.refine(members));
  }
}
