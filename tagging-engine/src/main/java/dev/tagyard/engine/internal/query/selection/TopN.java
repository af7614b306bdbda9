package dev.tagyard.engine.internal.query.selection;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Keeps the first N of the items that it is offered, in memory proportional to N. */
public final class TopN<T> {
  private final int capacity;
  private final Comparator<T> order;
  private final PriorityQueue<T> lastFirst;

  public TopN(int capacity, Comparator<T> order) {
    this.capacity = capacity;
    this.order = order;
    this.lastFirst = new PriorityQueue<>(order.reversed());
  }

  public void offer(T item) {
    T cutoff = cutoff();
    if (cutoff == null) {
      lastFirst.add(item);
    } else if (order.compare(item, cutoff) < 0) {
      lastFirst.remove();
      lastFirst.add(item);
    }
  }

  /** What an item must come before to be kept; null while there is room. */
  public @Nullable T cutoff() {
    return lastFirst.size() < capacity ? null : lastFirst.peek();
  }

  public List<T> inOrder() {
    return lastFirst.stream().sorted(order).toList();
  }
}
