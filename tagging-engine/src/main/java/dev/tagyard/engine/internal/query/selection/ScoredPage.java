package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.Order;
import dev.tagyard.port.Bound;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects one page of items by score descending, from items offered in any order. */
public final class ScoredPage<T> {
  /** An item with its score, which is not negative. */
  public record Scored<T>(T item, long score) {}

  private final Order order;
  private final Comparator<Scored<T>> comparator;
  private final int limit;
  private final @Nullable Scored<T> after;
  private final TopN<Scored<T>> top;
  private long total;

  /** {@link Order#DESC} reverses the whole list, ties included. */
  public ScoredPage(Comparator<T> ties, Order order, int limit, @Nullable Scored<T> after) {
    this.order = order;
    this.comparator =
        order.of(
            Comparator.<Scored<T>>comparingLong(Scored::score)
                .reversed()
                .thenComparing(Scored::item, ties));
    this.limit = limit;
    this.after = after;
    this.top = new TopN<>(limit + 1, comparator);
  }

  public void offer(T item, long score) {
    offerLazily(() -> item, score);
  }

  /** Makes the item only if its score could put it on the page. */
  public void offerLazily(Supplier<T> item, long score) {
    total++;
    if (mayInclude(score)) {
      var scored = new Scored<>(item.get(), score);
      if (after == null || comparator.compare(scored, after) > 0) {
        top.offer(scored);
      }
    }
  }

  /**
   * The page, with the number of items offered as its total. Its position is the score, then the
   * key.
   */
  public Slice<Scored<T>> slice(Function<T, List<String>> keyOf) {
    return Slice.of(
            top.inOrder(),
            limit,
            last ->
                Stream.concat(
                        Stream.of(Long.toString(last.score())), keyOf.apply(last.item()).stream())
                    .toList())
        .withTotal(total);
  }

  /** Reads a position that {@link #slice} gave. */
  public static <T> @Nullable Scored<T> at(
      @Nullable Bound position, Function<List<String>, T> item) {
    if (position == null) {
      return null;
    }
    List<String> parts = position.parts();
    return new Scored<>(item.apply(parts.subList(1, parts.size())), Long.parseLong(parts.get(0)));
  }

  /** Whether an item with at most this score could be on the page. DESC lists low scores first. */
  public boolean mayIncludeUpTo(long score) {
    Scored<T> cutoff = top.cutoff();
    return order == Order.DESC || cutoff == null || score >= cutoff.score();
  }

  private boolean mayInclude(long score) {
    Scored<T> cutoff = top.cutoff();
    return (cutoff == null || !isBefore(cutoff.score(), score))
        && (after == null || !isBefore(score, after.score()));
  }

  private boolean isBefore(long first, long second) {
    return order == Order.ASC ? first > second : first < second;
  }
}
