package dev.tagyard.domain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list. It may be short or even empty: the list ends only when {@code next} is null.
 *
 * @param next the cursor of the following page
 * @param total the size of the whole list, if it was asked for
 * @param asOf normally null. While a backlog of scheduled starts and ends is being processed, the
 *     time up to which the answer reflects them
 */
public record Page<T>(
    List<T> items, @Nullable String next, @Nullable Long total, @Nullable Instant asOf) {
  public Page {
    items = List.copyOf(items);
  }

  /** The same page, with other items. */
  public <R> Page<R> with(List<R> newItems) {
    return new Page<>(newItems, next, total, asOf);
  }
}
