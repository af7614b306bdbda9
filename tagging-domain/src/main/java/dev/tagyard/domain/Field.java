package dev.tagyard.domain;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field of a request, which may be left out, given as null, or given a value.
 *
 * @param given whether the request mentions the field
 * @param value null if the field is left out or cleared
 */
public record Field<T>(boolean given, @Nullable T value) {
  public static <T> Field<T> absent() {
    return new Field<>(false, null);
  }

  /** A field that is given: null clears it. */
  public static <T> Field<T> of(@Nullable T value) {
    return new Field<>(true, value);
  }

  /** A field that is given, or left out if {@code value} is null. */
  public static <T> Field<T> unlessNull(@Nullable T value) {
    return new Field<>(value != null, value);
  }

  /** The given value, or {@code current} if the field was left out. */
  public @Nullable T or(@Nullable T current) {
    return given ? value : current;
  }

  /** As {@link #or(Object)}, for a field that is never null: clearing it gives {@code cleared}. */
  public T or(T current, T cleared) {
    return given ? requireNonNullElse(value, cleared) : current;
  }

  public <R> Field<R> map(Function<? super T, ? extends R> mapper) {
    return new Field<>(given, value == null ? null : mapper.apply(value));
  }
}
