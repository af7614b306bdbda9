package dev.tagyard.port;

import dev.tagyard.domain.Order;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one ordered keyspace. If its bounds cross, it is empty.
 *
 * @param prefix the leading parts that every key has: at least {@link Keyspace#partitionParts}, and
 *     not all
 * @param low null for no lower bound, whatever the order
 * @param high null for no upper bound, whatever the order
 * @param limit at least 1
 */
public record Range(
    Keyspace keyspace,
    List<String> prefix,
    @Nullable Bound low,
    @Nullable Bound high,
    Order order,
    int limit) {
  private static final int DEFAULT_LIMIT = 1_000;

  public Range {
    if (!keyspace.isOrdered()
        || prefix.size() < keyspace.partitionParts()
        || prefix.size() >= keyspace.parts().size()) {
      throw new IllegalArgumentException(keyspace + " cannot be read with the prefix " + prefix);
    }
  }

  /** The first thousand keys with this prefix, ascending. */
  public static Range of(Keyspace keyspace, String... prefix) {
    return new Range(keyspace, List.of(prefix), null, null, Order.ASC, DEFAULT_LIMIT);
  }

  public Range low(@Nullable Bound bound) {
    return new Range(keyspace, prefix, bound, high, order, limit);
  }

  public Range high(@Nullable Bound bound) {
    return new Range(keyspace, prefix, low, bound, order, limit);
  }

  public Range order(Order newOrder) {
    return new Range(keyspace, prefix, low, high, newOrder, limit);
  }

  public Range limit(int newLimit) {
    return new Range(keyspace, prefix, low, high, order, newLimit);
  }

  /** Moves the end at which reading starts. */
  public Range from(Bound bound) {
    return order == Order.ASC ? low(bound) : high(bound);
  }

  /** What is left after {@code key} has been read. */
  public Range after(StoreKey key) {
    return from(new Bound(key.parts().subList(prefix.size(), key.parts().size()), false));
  }
}
