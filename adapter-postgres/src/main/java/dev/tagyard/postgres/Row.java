package dev.tagyard.postgres;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of an answer, from either driver. A {@code bytea} is a {@code byte[]}, a {@code
 * timestamptz} an {@code OffsetDateTime}, and an array a Java array of its elements' type.
 */
final class Row {
  private final List<String> columns;
  private final @Nullable Object[] values;

  Row(List<String> columns, @Nullable Object[] values) {
    this.columns = columns;
    this.values = values;
  }

  /** The first column, which is not null. */
  <T> T first(Class<T> type) {
    return get(columns.get(0), type);
  }

  <T> @Nullable T firstOrNull(Class<T> type) {
    return type.cast(values[0]);
  }

  <T> T get(String column, Class<T> type) {
    return requireNonNull(getOrNull(column, type), column);
  }

  <T> @Nullable T getOrNull(String column, Class<T> type) {
    return type.cast(values[columns.indexOf(column)]);
  }

  String text(String column) {
    return get(column, String.class);
  }

  @Nullable String textOrNull(String column) {
    return getOrNull(column, String.class);
  }

  long number(String column) {
    return get(column, Number.class).longValue();
  }

  boolean is(String column) {
    return get(column, Boolean.class);
  }
}
