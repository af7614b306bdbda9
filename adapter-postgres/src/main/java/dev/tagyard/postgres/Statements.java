package dev.tagyard.postgres;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each {@link Sql}, written once for a schema. */
final class Statements {
  private final Map<Sql, String> texts = new EnumMap<>(Sql.class);

  Statements(Address address) {
    for (Sql sql : Sql.values()) {
      texts.put(sql, address.qualify(sql.template()));
    }
  }

  Statement of(Sql sql, @Nullable Object... parameters) {
    return Statement.of(Objects.requireNonNull(texts.get(sql)), parameters);
  }
}
