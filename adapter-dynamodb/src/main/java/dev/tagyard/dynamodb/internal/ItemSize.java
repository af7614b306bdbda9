package dev.tagyard.dynamodb.internal;

import dev.tagyard.domain.Text;
import java.math.BigDecimal;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB's arithmetic for the size of an item, on which its limits and its prices rest. */
public final class ItemSize {
  private static final int WRITE_UNIT_BYTES = 1024;
  private static final int READ_UNIT_BYTES = 4096;

  private ItemSize() {}

  /** The bytes of an item whose attributes are strings, whole numbers or binary. */
  public static int of(Map<String, AttributeValue> item) {
    int bytes = 0;
    for (Map.Entry<String, AttributeValue> attribute : item.entrySet()) {
      bytes += Text.utf8Length(attribute.getKey()) + ofValue(attribute.getValue());
    }
    return bytes;
  }

  /** The units to write one item of this size. A transaction doubles them. */
  public static int writeUnits(int bytes) {
    return units(bytes, WRITE_UNIT_BYTES);
  }

  /**
   * The units to read consistently one item, or one page of a query, of this size. A transaction
   * doubles them.
   */
  public static int readUnits(int bytes) {
    return units(bytes, READ_UNIT_BYTES);
  }

  private static int units(int bytes, int unit) {
    return Math.max(1, (bytes + unit - 1) / unit);
  }

  private static int ofValue(AttributeValue value) {
    return switch (value.type()) {
      case S -> Text.utf8Length(value.s());
      case B -> value.b().asByteArrayUnsafe().length;
      case N -> (new BigDecimal(value.n()).stripTrailingZeros().precision() + 1) / 2 + 1;
      default -> throw new IllegalArgumentException("no item holds a " + value.type());
    };
  }
}
