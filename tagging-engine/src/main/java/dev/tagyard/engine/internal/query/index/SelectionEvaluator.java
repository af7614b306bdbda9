package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.TagSet;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Evaluates a selection against the index. A row is <em>kept</em> if it is in the selection's
 * scope.
 */
final class SelectionEvaluator {
  private final ActiveTaggings all;
  private final Selection selection;
  private final List<Posting<String>> taggers;
  private final BitSet taggerNumbers = new BitSet();
  private final boolean anyTagger;
  private final boolean anyTime;
  private final long from;
  private final long to;

  SelectionEvaluator(ActiveTaggings all, Selection selection) {
    this.all = all;
    this.selection = selection;
    this.taggers =
        selection.scope().taggers().stream()
            .map(tagger -> all.taggers().find(tagger.id()))
            .filter(Objects::nonNull)
            .toList();
    taggers.forEach(tagger -> taggerNumbers.set(tagger.number()));
    this.anyTagger = selection.scope().taggers().isEmpty();
    this.anyTime = !selection.applied().isBounded();
    this.from = requireNonNullElse(selection.applied().from(), Instant.EPOCH).toEpochMilli();
    Instant end = selection.applied().to();
    this.to = end == null ? Long.MAX_VALUE : end.toEpochMilli();
  }

  boolean keepsEveryRow() {
    return anyTagger && anyTime;
  }

  /** Takes an entity's rows, and the index of one. */
  boolean keeps(int entity, long[] rows, int index) {
    if (!anyTime) {
      long time = all.times().get(entity, index);
      if (time < from || time >= to) {
        return false;
      }
    }
    return anyTagger || taggerNumbers.get(TaggingRows.tagger(rows[index]));
  }

  /** The selected entities. It may be one of the index's own bitmaps. */
  RoaringBitmap entities() {
    RoaringBitmap candidates = candidates();
    boolean everyEntity = keepsEveryRow() && selection.scope().types().isEmpty();
    Map<Condition.Term, RoaringBitmap> sets = new HashMap<>();
    RoaringBitmap result =
        Bitmaps.satisfying(
            selection.condition(),
            candidates,
            term ->
                sets.computeIfAbsent(
                    term, unused -> everyEntity ? having(term) : havingKept(term, candidates)));
    Set<TagId> only = selection.only();
    if (only == null) {
      return result;
    }
    IntPredicate forbidden = numbersOf(new TagSet(only)).negate();
    return Bitmaps.filter(result, entity -> !hasKeptRow(entity, forbidden));
  }

  /** The numbers of the selected taggers. */
  RoaringBitmap taggers() {
    RoaringBitmap entities = candidates();
    var candidates = new RoaringBitmap();
    for (Posting<String> tagger : anyTagger ? all.taggers().all() : taggers) {
      if (RoaringBitmap.intersects(tagger.entities(), entities)) {
        candidates.add(tagger.number());
      }
    }
    RoaringBitmap result =
        Bitmaps.satisfying(
            selection.condition(),
            candidates,
            term ->
                taggersOf(
                    RoaringBitmap.and(having(term), entities), numbersOf(selection.tagsOf(term))));
    Set<TagId> only = selection.only();
    return only == null
        ? result
        : RoaringBitmap.andNot(result, taggersOf(entities, numbersOf(new TagSet(only)).negate()));
  }

  /** How many kept rows each tagger has, by its number. */
  int[] rowsByTagger() {
    int[] counts = new int[all.taggers().capacity()];
    forEachKeptRow(candidates(), row -> counts[TaggingRows.tagger(row)]++);
    return counts;
  }

  /** Tests a tag's number for whether the condition asks for it. */
  IntPredicate wanted() {
    var numbers = new BitSet();
    for (Condition.Term term : selection.wanted()) {
      TagSet tags = selection.tagsOf(term);
      if (tags.isAll()) {
        return number -> true;
      }
      postingsOf(tags).forEach(tag -> numbers.set(tag.number()));
    }
    return numbers::get;
  }

  private RoaringBitmap candidates() {
    RoaringBitmap ofTypes = all.ofTypes(selection.scope().types());
    RoaringBitmap result = anyTagger ? ofTypes : byTaggers(ofTypes);
    if (anyTime) {
      return result;
    }
    RoaringBitmap inTime =
        Bitmaps.filter(RoaringBitmap.and(result, all.times().mayReach(from)), this::isInTime);
    return selection.includesUntagged()
        ? RoaringBitmap.or(inTime, RoaringBitmap.and(result, all.stateful()))
        : inTime;
  }

  private RoaringBitmap byTaggers(RoaringBitmap ofTypes) {
    if (selection.required() == 0) {
      return RoaringBitmap.and(ofTypes, Posting.union(taggers));
    }
    return taggers.size() < selection.required()
        ? new RoaringBitmap()
        : taggers.stream()
            .map(Posting::entities)
            .reduce(ofTypes, (first, second) -> RoaringBitmap.and(first, second));
  }

  private boolean isInTime(int entity) {
    if (selection.required() > 1) {
      long[] rows = all.rowsOf(entity);
      return IntStream.range(0, rows.length)
              .filter(i -> keeps(entity, rows, i))
              .map(i -> TaggingRows.tagger(rows[i]))
              .distinct()
              .count()
          >= selection.required();
    }
    return hasKeptRow(entity, tag -> true);
  }

  private RoaringBitmap having(Condition.Term term) {
    TagSet tags = selection.tagsOf(term);
    return tags.isAll() ? all.tagged().entities() : Posting.union(postingsOf(tags));
  }

  /**
   * The candidates that have a kept row of the term. Unless times count, only an entity with
   * several taggers can have a row that is not kept, so only those are checked individually.
   */
  private RoaringBitmap havingKept(Condition.Term term, RoaringBitmap candidates) {
    RoaringBitmap result = RoaringBitmap.and(having(term), candidates);
    if (!keepsEveryRow()) {
      IntPredicate tags = numbersOf(selection.tagsOf(term));
      result.andNot(
          Bitmaps.filter(
              anyTime ? RoaringBitmap.and(result, all.shared()) : result,
              entity -> !hasKeptRow(entity, tags)));
    }
    return result;
  }

  private boolean hasKeptRow(int entity, IntPredicate tags) {
    long[] rows = all.rowsOf(entity);
    for (int i = 0; i < rows.length; i++) {
      if (tags.test(TaggingRows.tag(rows[i])) && keeps(entity, rows, i)) {
        return true;
      }
    }
    return false;
  }

  private RoaringBitmap taggersOf(RoaringBitmap entities, IntPredicate tags) {
    var found = new RoaringBitmap();
    forEachKeptRow(
        entities,
        row -> {
          if (tags.test(TaggingRows.tag(row))) {
            found.add(TaggingRows.tagger(row));
          }
        });
    return found;
  }

  private void forEachKeptRow(RoaringBitmap entities, LongConsumer visitor) {
    Bitmaps.forEach(
        entities,
        entity -> {
          long[] rows = all.rowsOf(entity);
          for (int i = 0; i < rows.length; i++) {
            if (keeps(entity, rows, i)) {
              visitor.accept(rows[i]);
            }
          }
        });
  }

  private IntPredicate numbersOf(TagSet tags) {
    var numbers = new BitSet();
    postingsOf(tags).forEach(tag -> numbers.set(tag.number()));
    return tags.isAll() ? number -> true : numbers::get;
  }

  private List<IndexedTag> postingsOf(TagSet tags) {
    return tags.ids().stream().map(all.tags()::find).filter(Objects::nonNull).toList();
  }
}
