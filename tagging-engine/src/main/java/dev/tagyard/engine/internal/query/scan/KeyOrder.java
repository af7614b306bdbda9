package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Text;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The order in which a merge reads keys: a direction, and the parts of a key that identify a
 * <em>member</em> of the result, such as an entity's type and id. A {@link Bound} is a position in
 * this order, just before or just after every member that starts with its parts.
 */
public record KeyOrder(List<Keyspace.Part> parts, Order order) implements Comparator<Bound> {
  static final Bound START = Bound.including();
  static final Bound END = Bound.excluding();

  public static KeyOrder of(Order order, Keyspace.Part... parts) {
    return new KeyOrder(List.of(parts), order);
  }

  /** The members that have a key in the range. The range's order and limit are not used. */
  public ScanSource scan(Range range) {
    return new ScanSource(this, range.order(order), Set.of(), key -> true);
  }

  /** The members that start with one of these. */
  public Source listed(Collection<List<String>> starts) {
    return new ListedSource(this, starts);
  }

  @Override
  public int compare(Bound first, Bound second) {
    int firstSize = first.parts().size();
    int secondSize = second.parts().size();
    for (int i = 0; i < Math.min(firstSize, secondSize); i++) {
      int difference = compareParts(first.parts().get(i), second.parts().get(i));
      if (difference != 0) {
        return difference;
      }
    }
    if (firstSize == secondSize) {
      return Boolean.compare(second.inclusive(), first.inclusive());
    }
    if (firstSize < secondSize) {
      return first.inclusive() ? -1 : 1;
    }
    return second.inclusive() ? 1 : -1;
  }

  Bound later(Bound first, Bound second) {
    return compare(first, second) >= 0 ? first : second;
  }

  /** The position just before the member that the key belongs to. */
  Bound before(StoreKey key) {
    String[] member = new String[parts.size()];
    Arrays.setAll(member, i -> key.part(parts.get(i)));
    return Bound.including(member);
  }

  /**
   * The rest of a range from a position on. The range's prefix may fix some of a member's parts.
   */
  Range from(Bound position, Range range) {
    List<String> free = new ArrayList<>();
    boolean inclusive = position.inclusive();
    for (int i = 0; i < position.parts().size(); i++) {
      String part = position.parts().get(i);
      int index = range.keyspace().parts().indexOf(parts.get(i));
      if (index >= range.prefix().size()) {
        free.add(part);
      } else if (!range.prefix().get(index).equals(part)) {
        inclusive = compareParts(range.prefix().get(index), part) > 0;
        break;
      }
    }
    if (free.isEmpty()) {
      return range;
    }
    var start = new Bound(List.copyOf(free), inclusive);
    Bound near = order == Order.ASC ? range.low() : range.high();
    return range.from(near == null ? start : later(start, near));
  }

  private int compareParts(String first, String second) {
    return order == Order.ASC ? Text.compare(first, second) : Text.compare(second, first);
  }
}
