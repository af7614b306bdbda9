package dev.tagyard.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Text;
import dev.tagyard.port.Bound;
import dev.tagyard.port.FlatKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/**
 * The first {@code limit} items in a range of one partition.
 *
 * @param lowest the least sort key that is in it, or null for no lower end
 * @param beyond the least sort key that is past it, or null for no upper end
 * @param onlyKeys whether to leave out the other attributes, which saves memory but no read units
 */
record ItemRange(
    String partition,
    @Nullable String lowest,
    @Nullable String beyond,
    Order order,
    int limit,
    boolean onlyKeys) {
  static ItemRange of(String partition, int limit) {
    return new ItemRange(partition, null, null, Order.ASC, limit, false);
  }

  ItemRange from(ItemKey first) {
    return new ItemRange(partition, first.sort(), beyond, order, limit, onlyKeys);
  }

  ItemRange before(ItemKey end) {
    return new ItemRange(partition, lowest, end.sort(), order, limit, onlyKeys);
  }

  /** Narrows a partition whose sort keys are {@link FlatKeys}. */
  ItemRange within(List<String> prefix, @Nullable Bound low, @Nullable Bound high) {
    return new ItemRange(
        partition,
        FlatKeys.lowest(prefix, low).orElse(null),
        FlatKeys.beyond(prefix, high).orElse(null),
        order,
        limit,
        onlyKeys);
  }

  ItemRange order(Order newOrder) {
    return new ItemRange(partition, lowest, beyond, newOrder, limit, onlyKeys);
  }

  ItemRange keysOnly() {
    return new ItemRange(partition, lowest, beyond, order, limit, true);
  }

  /** DynamoDB refuses a query whose ends cross. */
  boolean isEmpty() {
    return lowest != null && beyond != null && Text.compare(lowest, beyond) >= 0;
  }

  /** A query for {@code wanted} more items. It may also find one that {@link #holds} rejects. */
  QueryRequest.Builder query(int wanted) {
    Map<String, AttributeValue> values = new HashMap<>(Map.of(":pk", fromS(partition)));
    String range = "";
    if (lowest != null) {
      values.put(":low", fromS(lowest));
      range = " AND sk >= :low";
    }
    if (beyond != null) {
      values.put(":high", fromS(beyond));
      range = lowest == null ? " AND sk <= :high" : " AND sk BETWEEN :low AND :high";
    }
    boolean mayStartOutside = beyond != null && order == Order.DESC;
    return QueryRequest.builder()
        .keyConditionExpression("pk = :pk" + range)
        .expressionAttributeValues(values)
        .projectionExpression(onlyKeys ? "pk, sk" : null)
        .scanIndexForward(order == Order.ASC)
        .consistentRead(true)
        .limit(Math.min(wanted, Integer.MAX_VALUE - 1) + (mayStartOutside ? 1 : 0));
  }

  /** {@code BETWEEN} includes its upper end, which a range does not. */
  boolean holds(Item found) {
    return !found.key().sort().equals(beyond);
  }
}
