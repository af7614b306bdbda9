package dev.tagyard.dynamodb;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/**
 * One action of a transaction.
 *
 * @param item the key, and the attributes to put or update
 * @param bytes what it may count for against a transaction's size: the larger of the item's sizes
 *     before and after
 */
record Action(Kind kind, Item item, int bytes, @Nullable Condition condition) {
  /** The names are stored in journals. */
  enum Kind {
    PUT,
    DELETE,
    /** Only in a journal of format 1, whose counts were numbers. */
    ADD,
    SET,
    REMOVE,
    /** Gives each attribute the name that the item has as its value. */
    RENAME,
    CHECK
  }

  static Action of(Kind kind, Item item) {
    return new Action(kind, item, item.bytes(), null);
  }

  static Action put(Item item) {
    return of(Kind.PUT, item);
  }

  static Action delete(Item stored) {
    return new Action(Kind.DELETE, Item.at(stored.key()), stored.bytes(), null);
  }

  static Action check(ItemKey key, Condition condition) {
    return of(Kind.CHECK, Item.at(key)).onlyIf(condition);
  }

  /** Also counts the size of the item that is there now. */
  Action replacing(Item stored) {
    return new Action(kind, item, Math.max(bytes, stored.bytes()), condition);
  }

  Action onlyIf(Condition newCondition) {
    return new Action(kind, item, bytes, newCondition);
  }

  ItemKey key() {
    return item.key();
  }

  TransactWriteItem toRequest(String table) {
    Map<String, String> names = new HashMap<>();
    Map<String, AttributeValue> values = new HashMap<>();
    String guard = condition == null ? null : condition.expression();
    if (condition != null) {
      condition.names().forEach(name -> names.put("#" + name, name));
      values.putAll(condition.values());
    }
    TransactWriteItem.Builder request = TransactWriteItem.builder();
    return (switch (kind) {
          case PUT ->
              request.put(
                  put ->
                      put.tableName(table)
                          .item(item.attributes())
                          .conditionExpression(guard)
                          .expressionAttributeNames(unlessEmpty(names))
                          .expressionAttributeValues(unlessEmpty(values)));
          case DELETE ->
              request.delete(
                  delete ->
                      delete
                          .tableName(table)
                          .key(key().attributes())
                          .conditionExpression(guard)
                          .expressionAttributeNames(unlessEmpty(names))
                          .expressionAttributeValues(unlessEmpty(values)));
          case CHECK ->
              request.conditionCheck(
                  check ->
                      check
                          .tableName(table)
                          .key(key().attributes())
                          .conditionExpression(guard)
                          .expressionAttributeNames(unlessEmpty(names))
                          .expressionAttributeValues(unlessEmpty(values)));
          case ADD, SET, REMOVE, RENAME -> {
            String expression = updateExpression(names, values);
            yield request.update(
                update ->
                    update
                        .tableName(table)
                        .key(key().attributes())
                        .updateExpression(expression)
                        .conditionExpression(guard)
                        .expressionAttributeNames(names)
                        .expressionAttributeValues(unlessEmpty(values)));
          }
        })
        .build();
  }

  /**
   * Builds the update expression, and adds its placeholders to {@code names} and {@code values}.
   */
  private String updateExpression(Map<String, String> names, Map<String, AttributeValue> values) {
    Map<Kind, StringJoiner> clauses = new EnumMap<>(Kind.class);
    BiConsumer<Kind, String> add =
        (verb, clause) ->
            clauses.computeIfAbsent(verb, v -> new StringJoiner(", ", v + " ", "")).add(clause);
    Map<String, AttributeValue> changed = new TreeMap<>(item.attributes());
    changed.keySet().removeAll(key().attributes().keySet());
    changed.forEach(
        (name, value) -> {
          names.put("#" + name, name);
          switch (kind) {
            case REMOVE -> add.accept(kind, "#" + name);
            case RENAME -> {
              names.put("#" + value.s(), value.s());
              add.accept(Kind.SET, "#" + value.s() + " = #" + name);
              add.accept(Kind.REMOVE, "#" + name);
            }
            default -> {
              values.put(":" + name, value);
              add.accept(kind, "#" + name + (kind == Kind.SET ? " = :" : " :") + name);
            }
          }
        });
    return clauses.values().stream().map(StringJoiner::toString).collect(Collectors.joining(" "));
  }

  /** DynamoDB refuses an empty map of placeholders. */
  private static <V> @Nullable Map<String, V> unlessEmpty(Map<String, V> placeholders) {
    return placeholders.isEmpty() ? null : placeholders;
  }
}
