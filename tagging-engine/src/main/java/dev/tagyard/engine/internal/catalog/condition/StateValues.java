package dev.tagyard.engine.internal.catalog.condition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.values.NullValue;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;

/** An entity's state as CEL's variables. */
final class StateValues {
  static final String VARIABLE = "state";

  /** All rules look at one state in turn, and it is parsed once for them. */
  private static final ThreadLocal<Parsed> LAST =
      ThreadLocal.withInitial(() -> Parsed.of(JsonText.EMPTY));

  private StateValues() {}

  static Map<String, Object> of(JsonText state) {
    Parsed last = LAST.get();
    if (!last.state().equals(state)) {
      last = Parsed.of(state);
      LAST.set(last);
    }
    return last.variables();
  }

  private static Object value(JsonNode node) {
    if (node.isObject()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      node.properties().forEach(field -> fields.put(field.getKey(), value(field.getValue())));
      return fields;
    }
    if (node.isArray()) {
      return node.valueStream().map(StateValues::value).toList();
    }
    // JSON has one kind of number, so 500.0 must behave as 500 does.
    if (node.isNumber() && node.canConvertToLong() && node.canConvertToExactIntegral()) {
      return node.longValue();
    }
    if (node.isNumber()) {
      return node.doubleValue();
    }
    if (node.isBoolean()) {
      return node.booleanValue();
    }
    return node.isTextual() ? node.textValue() : NullValue.NULL_VALUE;
  }

  private record Parsed(JsonText state, Map<String, Object> variables) {
    static Parsed of(JsonText state) {
      return new Parsed(state, Map.of(VARIABLE, value(Json.stored(VARIABLE, state.text()))));
    }
  }
}
