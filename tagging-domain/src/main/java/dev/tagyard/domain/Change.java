package dev.tagyard.domain;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One record before and after a commit.
 *
 * @param before null if the commit creates it
 * @param after null if the commit deletes it
 */
public record Change<T>(@Nullable T before, @Nullable T after) {
  public static <T> Change<T> created(T record) {
    return new Change<>(null, record);
  }

  public static <T> Change<T> deleted(T record) {
    return new Change<>(record, null);
  }

  /** The record's latest form, to read its identity from. */
  public T latest() {
    return after != null ? after : requireNonNull(before);
  }
}
