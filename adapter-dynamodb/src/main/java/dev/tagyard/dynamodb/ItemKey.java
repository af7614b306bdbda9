package dev.tagyard.dynamodb;

import static java.util.Objects.requireNonNull;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item's primary key. */
record ItemKey(String partition, String sort) {
  static final String PARTITION = "pk";
  static final String SORT = "sk";

  static ItemKey of(Map<String, AttributeValue> item) {
    return new ItemKey(requireNonNull(item.get(PARTITION)).s(), requireNonNull(item.get(SORT)).s());
  }

  Map<String, AttributeValue> attributes() {
    return Map.of(PARTITION, fromS(partition), SORT, fromS(sort));
  }
}
