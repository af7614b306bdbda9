package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.search.Condition;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.roaringbitmap.ContainerPointer;
import org.roaringbitmap.FastAggregation;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/** Set operations on bitmaps. They never modify an operand, but may return one. */
final class Bitmaps {
  private Bitmaps() {}

  /** The members of {@code universe} that satisfy a condition. Each term's set lies within it. */
  static RoaringBitmap satisfying(
      Condition condition, RoaringBitmap universe, Function<Condition.Term, RoaringBitmap> setOf) {
    if (condition instanceof Condition.Term term) {
      return setOf.apply(term);
    }
    if (condition instanceof Condition.Or or) {
      return union(or.operands().stream().map(each -> satisfying(each, universe, setOf)));
    }
    List<Condition> operands =
        condition instanceof Condition.And and ? and.operands() : List.of(condition);
    RoaringBitmap result =
        operands.stream()
            .filter(each -> !(each instanceof Condition.Not))
            .map(each -> satisfying(each, universe, setOf))
            .reduce((first, second) -> RoaringBitmap.and(first, second))
            .orElse(universe);
    for (Condition operand : operands) {
      if (operand instanceof Condition.Not not) {
        result = RoaringBitmap.andNot(result, satisfying(not.operand(), universe, setOf));
      }
    }
    return result;
  }

  static RoaringBitmap union(Stream<RoaringBitmap> sets) {
    return FastAggregation.naive_or(sets.iterator());
  }

  static RoaringBitmap filter(RoaringBitmap set, IntPredicate kept) {
    RoaringBitmapWriter<RoaringBitmap> writer = RoaringBitmapWriter.writer().get();
    for (IntIterator members = set.getIntIterator(); members.hasNext(); ) {
      int member = members.next();
      if (kept.test(member)) {
        writer.add(member);
      }
    }
    return writer.get();
  }

  /** The set in uncompressed form, which is the fastest to intersect with. */
  static RoaringBitmap dense(RoaringBitmap set) {
    var dense = new RoaringBitmap();
    for (ContainerPointer each = set.getContainerPointer();
        each.getContainer() != null;
        each.advance()) {
      dense.append(each.key(), each.getContainer().toBitmapContainer());
    }
    return dense;
  }

  static void forEach(RoaringBitmap set, IntConsumer visitor) {
    set.forEach((org.roaringbitmap.IntConsumer) visitor::accept);
  }

  /** The set with each member replaced by its entry in {@code numbers}. */
  static RoaringBitmap renumbered(RoaringBitmap set, int[] numbers) {
    int[] members = set.toArray();
    Arrays.setAll(members, i -> numbers[members[i]]);
    Arrays.sort(members);
    RoaringBitmap result = RoaringBitmap.bitmapOf(members);
    result.trim();
    return result;
  }
}
