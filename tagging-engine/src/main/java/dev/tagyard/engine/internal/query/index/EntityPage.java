package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TopN;
import dev.tagyard.port.Bound;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One page of a bitmap in entity order: a run of the sorted entities, merged with the tail's. */
final class EntityPage {
  private final EntityIds ids;
  private final RoaringBitmap matches;
  private final Order order;
  private final Comparator<Integer> entityOrder;
  private final int wanted;
  private final byte @Nullable [] from;
  private final boolean inclusive;

  private EntityPage(
      EntityIds ids, RoaringBitmap matches, Order order, @Nullable Bound from, int wanted) {
    this.ids = ids;
    this.matches = matches;
    this.order = order;
    this.entityOrder = order.of((first, second) -> ids.compare(first, second.intValue()));
    this.wanted = wanted;
    this.from = from == null ? null : EntityIds.key(from.parts().get(0), from.parts().get(1));
    this.inclusive = from == null || from.inclusive();
  }

  static Slice<EntityRef> of(
      EntityIds ids, RoaringBitmap matches, Order order, @Nullable Bound from, int limit) {
    return Slice.ofEntities(new EntityPage(ids, matches, order, from, limit + 1).read(), limit);
  }

  private List<EntityRef> read() {
    List<Integer> found = fromSorted();
    found.addAll(fromTail(found.size() == wanted ? found.get(wanted - 1) : null));
    found.sort(entityOrder);
    return found.stream().limit(wanted).map(ids::entity).toList();
  }

  private List<Integer> fromSorted() {
    List<Integer> found = new ArrayList<>();
    int step = order == Order.ASC ? 1 : -1;
    int start = order == Order.ASC ? 0 : ids.sorted() - 1;
    if (from != null) {
      start = Math.min(ids.countBefore(from), ids.sorted() - 1);
    }
    for (int entity = nextMatch(start);
        entity >= 0 && entity < ids.sorted() && found.size() < wanted;
        entity = nextMatch(entity + step)) {
      if (isOnPage(entity)) {
        found.add(entity);
      }
    }
    return found;
  }

  private int nextMatch(int entity) {
    if (entity < 0) {
      return -1;
    }
    return (int) (order == Order.ASC ? matches.nextValue(entity) : matches.previousValue(entity));
  }

  /** Sorts the tail's matches if they are few, and otherwise walks the tail in order. */
  private List<Integer> fromTail(@Nullable Integer last) {
    long count = matches.rangeCardinality(ids.sorted(), ids.size());
    if (count * count <= (long) wanted * ids.tail().size()) {
      var first = new TopN<>(wanted, entityOrder);
      Bitmaps.forEach(
          matches.selectRange(ids.sorted(), ids.size()),
          entity -> {
            if (isOnPage(entity)) {
              first.offer(entity);
            }
          });
      return first.inOrder();
    }
    NavigableMap<byte[], Integer> tail =
        order == Order.ASC ? ids.tail() : ids.tail().descendingMap();
    List<Integer> found = new ArrayList<>();
    for (int entity : (from == null ? tail : tail.tailMap(from, inclusive)).values()) {
      if (found.size() == wanted || (last != null && entityOrder.compare(entity, last) > 0)) {
        break;
      }
      if (matches.contains(entity)) {
        found.add(entity);
      }
    }
    return found;
  }

  private boolean isOnPage(int entity) {
    if (from == null) {
      return true;
    }
    int difference = ids.compare(entity, from);
    return difference == 0 ? inclusive : (difference > 0) == (order == Order.ASC);
  }
}
