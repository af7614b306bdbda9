package dev.tagyard.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.tagyard.domain.Text;
import dev.tagyard.dynamodb.internal.ItemSize;
import dev.tagyard.port.StoreException;
import dev.tagyard.port.TextForm;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item of the table, with its key among its attributes. */
record Item(Map<String, AttributeValue> attributes) {
  /** An item that is nothing but its key. */
  static Item at(ItemKey key) {
    return new Item(key.attributes());
  }

  /** An item whose attributes are these text fields. */
  static Item of(ItemKey key, Map<String, String> fields) {
    Map<String, AttributeValue> attributes = new HashMap<>(key.attributes());
    fields.forEach((name, text) -> attributes.put(name, fromS(text)));
    return new Item(attributes);
  }

  Item with(String name, String text) {
    return with(name, fromS(text));
  }

  Item with(String name, long number) {
    return with(name, AttributeValue.fromN(Long.toString(number)));
  }

  Item with(String name, AttributeValue value) {
    Map<String, AttributeValue> more = new HashMap<>(attributes);
    more.put(name, value);
    return new Item(more);
  }

  ItemKey key() {
    return ItemKey.of(attributes);
  }

  int bytes() {
    return ItemSize.of(attributes);
  }

  <T> T as(TextForm<T> form) {
    Map<String, String> fields = new HashMap<>();
    attributes.forEach(
        (name, value) -> {
          if (value.s() != null) {
            fields.put(name, value.s());
          }
        });
    return form.read(fields);
  }

  boolean has(String name) {
    return attributes.containsKey(name);
  }

  String text(String name) {
    return value(name).s();
  }

  long number(String name) {
    return Long.parseLong(value(name).n());
  }

  AttributeValue value(String name) {
    AttributeValue value = attributes.get(name);
    if (value == null) {
      throw new StoreException(
          "an item of " + Text.quote(key().partition()) + " lacks its attribute '" + name + "'");
    }
    return value;
  }
}
