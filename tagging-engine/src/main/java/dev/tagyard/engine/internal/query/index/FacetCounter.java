package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Counts the tags on the selected entities, by one of two methods. Intersecting bitmaps, largest
 * tag first, stops once no further tag can reach the page, and is faster for many entities. Reading
 * each entity's taggings is faster for few. It tries the first method, and switches once that has
 * cost as much as the second would.
 */
final class FacetCounter {
  /** What a step costs, in entries of a sparse bitmap. */
  private static final int INTERSECTION_COST = 50;

  private static final int ENTITY_COST = 30;
  private static final int ROW_COST = 4;

  /**
   * A tag on more than 1 in this many entities is uncompressed, and intersects 64 bits at a time.
   */
  private static final int DENSE_SHARE = 16;

  private final ActiveTaggings all;
  private final SelectionEvaluator evaluator;
  private final FacetSearch.Unit unit;
  private final RoaringBitmap entities;
  private final int total;
  private final TagMerges merges;
  private final BitSet mergingTags = new BitSet();
  private long allowance;

  FacetCounter(ActiveTaggings all, Selection selection, FacetSearch.Unit unit, TagMerges merges) {
    this.all = all;
    this.evaluator = new SelectionEvaluator(all, selection);
    this.unit = unit;
    this.entities = evaluator.entities();
    this.total = entities.getCardinality();
    this.merges = merges;
  }

  FacetCounts count(String prefix, Ranking page) {
    Map<TagId, Long> merged = countMerges();
    Ranking ranking = page.blank();
    if (total > 0 && !rankWithoutWalking(prefix, ranking)) {
      ranking = page.blank();
      rankByWalking(ranking);
    }
    merged.forEach(ranking::defer);
    return new FacetCounts(ranking, total);
  }

  /** Counts the tags of each merge together, as its target, and keeps them out of the rest. */
  private Map<TagId, Long> countMerges() {
    Map<TagId, Long> counts = new HashMap<>();
    for (TagId target : Set.copyOf(merges.targets().values())) {
      List<IndexedTag> members =
          merges.membersOf(target).stream().map(all.tags()::find).filter(Objects::nonNull).toList();
      var numbers = new BitSet();
      members.forEach(tag -> numbers.set(tag.number()));
      mergingTags.or(numbers);
      long count =
          RoaringBitmap.and(entities, Posting.union(members)).stream()
              .mapToLong(entity -> countOn(entity, numbers))
              .sum();
      if (count > 0) {
        counts.put(target, count);
      }
    }
    return counts;
  }

  private long countOn(int entity, BitSet tags) {
    long[] rows = all.rowsOf(entity);
    long taggings =
        IntStream.range(0, rows.length)
            .filter(i -> tags.get(TaggingRows.tag(rows[i])) && evaluator.keeps(entity, rows, i))
            .count();
    return unit == FacetSearch.Unit.TAGGINGS ? taggings : Math.min(1, taggings);
  }

  /** The numbers of all the tags on the entities. */
  RoaringBitmap tags() {
    return walk(new int[all.tags().capacity()]);
  }

  private boolean rankWithoutWalking(String prefix, Ranking ranking) {
    if (!evaluator.keepsEveryRow()) {
      return false;
    }
    boolean everyEntity = all.tagged().countIn(entities) == all.tagged().size();
    if (unit == FacetSearch.Unit.TAGGINGS) {
      return everyEntity
          && all.tags()
              .visit(prefix, (size, name) -> size > 0, tag -> offer(ranking, tag, tag.taggings()));
    }
    TagsBySize.Cutoff cutoff = (size, name) -> size > 0 && ranking.hasRoomFor(size, name);
    if (everyEntity) {
      return all.tags().visit(prefix, cutoff, tag -> offer(ranking, tag, tag.size()));
    }
    allowance = total * (ENTITY_COST + ROW_COST * all.size() / all.tagged().size());
    RoaringBitmap dense = Bitmaps.dense(entities);
    return all.tags().visit(prefix, cutoff, tag -> intersect(ranking, tag, dense));
  }

  private boolean intersect(Ranking ranking, IndexedTag tag, RoaringBitmap dense) {
    int entityCount = all.ids().size();
    boolean isDense = tag.size() > entityCount / DENSE_SHARE;
    allowance -= INTERSECTION_COST + (isDense ? entityCount / Long.SIZE : tag.size());
    return allowance >= 0 && offer(ranking, tag, tag.countIn(dense));
  }

  private void rankByWalking(Ranking ranking) {
    int[] counts = new int[all.tags().capacity()];
    Bitmaps.forEach(
        walk(counts),
        tag -> {
          if (ranking.hasRoomFor(counts[tag])) {
            offer(ranking, all.tags().get(tag), counts[tag]);
          }
        });
  }

  /** Fills {@code counts} by tag number, and returns the numbers that it touched. */
  private RoaringBitmap walk(int[] counts) {
    var touched = new RoaringBitmap();
    Bitmaps.forEach(
        entities,
        entity -> {
          int previous = -1;
          long[] rows = all.rowsOf(entity);
          for (int i = 0; i < rows.length; i++) {
            int tag = TaggingRows.tag(rows[i]);
            if ((tag != previous || unit == FacetSearch.Unit.TAGGINGS)
                && evaluator.keeps(entity, rows, i)) {
              previous = tag;
              if (counts[tag]++ == 0) {
                touched.add(tag);
              }
            }
          }
        });
    return touched;
  }

  private boolean offer(Ranking ranking, IndexedTag tag, long count) {
    if (count > 0 && !mergingTags.get(tag.number())) {
      tag.offerTo(ranking, count);
    }
    return true;
  }
}
