package dev.tagyard.domain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of a list. It may be short, even empty: only a null {@code next} ends the walk.
 *
 * @param next the cursor of the following page
 * @param total the size of the whole list, if it was asked for
 * @param asOf null unless a backlog of starts and ends kept the answer from reflecting the clock;
 *     then the time up to which it does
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
