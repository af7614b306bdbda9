package dev.tagyard.postgres;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Words;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how to fill it from many records with one array parameter.
 *
 * @param sentAs the type of that array's elements
 * @param cast turns an element into the column's type, where they differ
 */
record Column<T>(
    String name,
    String sentAs,
    String cast,
    IntFunction<Object[]> newArray,
    Function<T, ? extends @Nullable Object> value) {

  /** The value's {@code toString}, or null. */
  static <T> Column<T> text(String name, Function<T, ? extends @Nullable Object> value) {
    return new Column<>(
        name, "text", "", String[]::new, record -> Objects.toString(value.apply(record), null));
  }

  static <T> Column<T> word(String name, Function<T, Enum<?>> value) {
    return text(name, value.andThen(Words::of));
  }

  static <T> Column<T> number(String name, ToLongFunction<T> value) {
    return new Column<>(name, "bigint", "", Long[]::new, value::applyAsLong);
  }

  static <T> Column<T> flag(String name, Predicate<T> value) {
    return new Column<>(name, "boolean", "", Boolean[]::new, value::test);
  }

  static <T> Column<T> time(String name, Function<T, @Nullable Instant> value) {
    return new Column<>(
        name, "timestamptz", "", OffsetDateTime[]::new, record -> timestamp(value.apply(record)));
  }

  /** Sent as array literals, because {@code unnest} would flatten an array of arrays. */
  static <T> Column<T> array(String name, String type, Function<T, Stream<?>> elements) {
    return new Column<>(
        name, "text", "::" + type + "[]", String[]::new, elements.andThen(Column::literal));
  }

  static @Nullable OffsetDateTime timestamp(@Nullable Instant time) {
    return time == null ? null : time.atOffset(ZoneOffset.UTC);
  }

  static Instant instant(Row row, String name) {
    return row.getOffsetDateTime(name).toInstant();
  }

  static @Nullable Instant instantOrNull(Row row, String name) {
    return row.getValue(name) == null ? null : instant(row, name);
  }

  static <V> @Nullable V parsedOrNull(Row row, String name, Function<String, V> parser) {
    String text = row.getString(name);
    return text == null ? null : parser.apply(text);
  }

  static <E extends Enum<E>> E constant(Row row, String name, Class<E> type) {
    return Words.parse(type, name, row.getString(name));
  }

  /** The same column, filled from a record that holds this one's. */
  <W> Column<W> within(Function<W, T> part) {
    return new Column<>(name, sentAs, cast, newArray, whole -> value.apply(part.apply(whole)));
  }

  /** Adds the records' values as one parameter, and returns its placeholder. */
  String bind(Collection<T> records, Parameters parameters) {
    @Nullable Object[] values = newArray.apply(records.size());
    int next = 0;
    for (T record : records) {
      values[next++] = value.apply(record);
    }
    return parameters.add(values) + "::" + sentAs + "[]";
  }

  private static String literal(Stream<?> elements) {
    return elements
        .map(element -> '"' + element.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(joining(",", "{", "}"));
  }
}
