package dev.tagyard.engine.internal.query.scan;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.async.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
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

  private final Merge merge;
  private final Refiner<T> refiner;

  public Walk(Merge merge, Refiner<T> refiner) {
    this.merge = merge;
    this.refiner = refiner;
  }

  /** A walk in which every member is an item. */
  public static <T> Walk<T> mapping(Merge merge, Function<List<String>, T> item) {
    return new Walk<>(merge, members -> completedFuture(members.stream().map(item).toList()));
  }

  /** The first {@code limit} items, or as many as the work budget allows. */
  public CompletableFuture<Slice<T>> page(int limit, Function<T, List<String>> keyOf) {
    List<T> found = new ArrayList<>();
    var passedOver = new AtomicInteger();
    return Futures.until(
            () -> {
              int wanted = Math.max(limit + 1 - found.size(), Math.min(passedOver.get(), BATCH));
              return next(wanted)
                  .thenApply(
                      items -> {
                        found.addAll(items);
                        passedOver.addAndGet(wanted - items.size());
                        return found.size() > limit
                            || merge.position() == null
                            || merge.effort().isSpent();
                      });
            })
        .thenApply(
            done ->
                found.size() > limit
                    ? Slice.of(found, limit, keyOf)
                    : new Slice<>(found, merge.position(), null));
  }

  /** Visits every item, or fails with {@code overloaded}. */
  public CompletableFuture<Void> forEach(Consumer<T> visitor) {
    return forEachBatch(
        items -> {
          items.forEach(visitor);
          return completedFuture(null);
        });
  }

  /** As {@link #forEach}, for a visitor that has to wait for something. */
  public CompletableFuture<Void> forEachBatch(Function<List<T>, CompletableFuture<Void>> visitor) {
    return Futures.until(
        () -> {
          merge.effort().requireBudget();
          return next(BATCH).thenCompose(visitor).thenApply(visited -> merge.position() == null);
        });
  }

  /** Counts every item, or fails with {@code overloaded}. */
  public CompletableFuture<Long> count() {
    var count = new AtomicLong();
    return forEach(item -> count.incrementAndGet()).thenApply(done -> count.get());
  }

  private CompletableFuture<List<T>> next(int wanted) {
    return merge
        .next(wanted)
        .thenCompose(
            members -> members.isEmpty() ? completedFuture(List.of()) : refiner.refine(members));
  }
}
