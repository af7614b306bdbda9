package dev.tagyard.port;

import dev.tagyard.domain.Order;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one ordered keyspace. If its bounds cross, it is empty.
 *
 * @param prefix the leading parts that every key has: at least {@link Scan#partitionParts}, and not
 *     all
 * @param low null for no lower bound, whatever the order
 * @param high null for no upper bound, whatever the order
 * @param limit at least 1
 */
public record Range(
    Scan scan,
    List<String> prefix,
    @Nullable Bound low,
    @Nullable Bound high,
    Order order,
    int limit) {
  private static final int DEFAULT_LIMIT = 1_000;

  public Range {
    if (!scan.isOrdered()
        || prefix.size() < scan.partitionParts()
        || prefix.size() >= scan.parts().size()) {
      throw new IllegalArgumentException(scan + " cannot be read with the prefix " + prefix);
    }
  }

  /** The first thousand keys with this prefix, ascending. */
  public static Range of(Scan scan, String... prefix) {
    return new Range(scan, List.of(prefix), null, null, Order.ASC, DEFAULT_LIMIT);
  }

  public Range low(@Nullable Bound bound) {
    return new Range(scan, prefix, bound, high, order, limit);
  }

  public Range high(@Nullable Bound bound) {
    return new Range(scan, prefix, low, bound, order, limit);
  }

  public Range order(Order newOrder) {
    return new Range(scan, prefix, low, high, newOrder, limit);
  }

  public Range limit(int newLimit) {
    return new Range(scan, prefix, low, high, order, newLimit);
  }

  /** Moves the end at which reading starts. */
  public Range from(Bound bound) {
    return order == Order.ASC ? low(bound) : high(bound);
  }

  /** What is left after {@code key} has been read. */
  public Range after(ScanKey key) {
    return from(new Bound(key.parts().subList(prefix.size(), key.parts().size()), false));
  }
}
