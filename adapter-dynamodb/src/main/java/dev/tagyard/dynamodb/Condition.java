package dev.tagyard.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What must hold of an item for a write to go ahead. Each attribute is compared at most once. */
record Condition(String expression, Set<String> names, Map<String, AttributeValue> values) {
  static final Condition NO_ITEM = absent(ItemKey.PARTITION);
  static final Condition ANY_ITEM = present(ItemKey.PARTITION);

  static Condition present(String name) {
    return new Condition("attribute_exists(#" + name + ")", Set.of(name), Map.of());
  }

  /** The stored item has all of this one's attributes, with the same values. */
  static Condition matches(Item item) {
    return item.attributes().entrySet().stream()
        .map(attribute -> comparing(attribute.getKey(), "=", attribute.getValue()))
        .reduce(Condition::and)
        .orElseThrow();
  }

  static Condition absent(String name) {
    return new Condition("attribute_not_exists(#" + name + ")", Set.of(name), Map.of());
  }

  static Condition is(String name, String text) {
    return comparing(name, "=", fromS(text));
  }

  static Condition is(String name, long number) {
    return comparing(name, "=", AttributeValue.fromN(Long.toString(number)));
  }

  static Condition below(String name, long number) {
    return comparing(name, "<", AttributeValue.fromN(Long.toString(number)));
  }

  static Condition atLeast(String name, long number) {
    return comparing(name, ">=", AttributeValue.fromN(Long.toString(number)));
  }

  Condition and(Condition other) {
    return combined(expression + " AND " + other.expression, other);
  }

  Condition or(Condition other) {
    return combined("(" + expression + " OR " + other.expression + ")", other);
  }

  private static Condition comparing(String name, String operator, AttributeValue value) {
    String placeholder = ":if_" + name;
    return new Condition(
        "#" + name + " " + operator + " " + placeholder, Set.of(name), Map.of(placeholder, value));
  }

  private Condition combined(String both, Condition other) {
    Set<String> allNames = new HashSet<>(names);
    allNames.addAll(other.names);
    Map<String, AttributeValue> allValues = new HashMap<>(values);
    allValues.putAll(other.values);
    return new Condition(both, allNames, allValues);
  }
}
