package dev.tagyard.dynamodb;

import dev.tagyard.domain.Change;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/**
 * One action of a transaction.
 *
 * @param item the key, and the attributes to put, add, set or remove
 * @param bytes what it may count for against a transaction's size: the larger of the item's sizes
 *     before and after
 */
record Write(Kind kind, Item item, int bytes, @Nullable Condition condition) {
  /** The names are stored in journals. */
  enum Kind {
    PUT,
    DELETE,
    ADD,
    SET,
    REMOVE,
    CHECK
  }

  static Write of(Kind kind, Item item) {
    return new Write(kind, item, item.bytes(), null);
  }

  static Write put(Item item) {
    return of(Kind.PUT, item);
  }

  static Write delete(Item stored) {
    return new Write(Kind.DELETE, Item.at(stored.key()), stored.bytes(), null);
  }

  static Write check(Key key, Condition condition) {
    return of(Kind.CHECK, Item.at(key)).onlyIf(condition);
  }

  /** Puts or deletes the item that stores a record. */
  static <T> Write change(Change<T> change, Function<T, Item> itemOf) {
    T before = change.before();
    T after = change.after();
    if (after == null) {
      return delete(itemOf.apply(change.latest()));
    }
    Write put = put(itemOf.apply(after));
    int replaced = before == null ? 0 : itemOf.apply(before).bytes();
    return new Write(Kind.PUT, put.item, Math.max(put.bytes, replaced), null);
  }

  Write onlyIf(Condition newCondition) {
    return new Write(kind, item, bytes, newCondition);
  }

  Key key() {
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
          case ADD, SET, REMOVE -> {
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

  /** Spells the update, and adds its placeholders to {@code names} and {@code values}. */
  private String updateExpression(Map<String, String> names, Map<String, AttributeValue> values) {
    var clauses = new StringJoiner(", ", kind + " ", "");
    Map<String, AttributeValue> changed = new TreeMap<>(item.attributes());
    changed.keySet().removeAll(key().attributes().keySet());
    changed.forEach(
        (name, value) -> {
          names.put("#" + name, name);
          if (kind == Kind.REMOVE) {
            clauses.add("#" + name);
          } else {
            values.put(":" + name, value);
            clauses.add("#" + name + (kind == Kind.SET ? " = :" : " :") + name);
          }
        });
    return clauses.toString();
  }

  /** DynamoDB refuses an empty map of placeholders. */
  private static <V> @Nullable Map<String, V> unlessEmpty(Map<String, V> placeholders) {
    return placeholders.isEmpty() ? null : placeholders;
  }
}
