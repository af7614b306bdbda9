package dev.tagyard.engine.internal.query.index;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.query.selection.Selection;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Evaluates a selection against the index. */
final class SelectionEvaluator {
  private final ActiveTaggings all;
  private final Selection selection;
  private final List<Posting<String>> taggers;
  private final BitSet taggerNumbers = new BitSet();
  private final BitSet permittedTags = new BitSet();

  SelectionEvaluator(ActiveTaggings all, Selection selection) {
    this.all = all;
    this.selection = selection;
    this.taggers =
        selection.scope().taggers().stream()
            .map(tagger -> all.taggers().find(tagger.id()))
            .filter(Objects::nonNull)
            .toList();
    taggers.forEach(tagger -> taggerNumbers.set(tagger.number()));
    requireNonNullElse(selection.only(), Set.<TagId>of()).stream()
        .map(all.tags()::find)
        .filter(Objects::nonNull)
        .forEach(tag -> permittedTags.set(tag.number()));
  }

  boolean keepsEveryTagger() {
    return selection.scope().taggers().isEmpty();
  }

  boolean keeps(long row) {
    return keepsEveryTagger() || taggerNumbers.get(TaggingRows.tagger(row));
  }

  /** The selected entities. It may be one of the index's own bitmaps. */
  RoaringBitmap entities() {
    RoaringBitmap result;
    if (keepsEveryTagger() && selection.scope().types().isEmpty()) {
      result = Bitmaps.satisfying(selection.condition(), all.tagged().entities(), this::withTag);
    } else {
      RoaringBitmap candidates = candidates();
      result =
          Bitmaps.satisfying(
              selection.condition(), candidates, tag -> withKeptTag(tag, candidates));
    }
    return selection.only() == null ? result : Bitmaps.filter(result, this::hasOnlyPermittedTags);
  }

  /** The numbers of the selected taggers. */
  RoaringBitmap taggers() {
    RoaringBitmap entities = candidates();
    var candidates = new RoaringBitmap();
    for (Posting<String> tagger : keepsEveryTagger() ? all.taggers().all() : taggers) {
      if (RoaringBitmap.intersects(tagger.entities(), entities)) {
        candidates.add(tagger.number());
      }
    }
    RoaringBitmap result =
        Bitmaps.satisfying(selection.condition(), candidates, tag -> taggersOf(tag, entities));
    return selection.only() == null
        ? result
        : RoaringBitmap.andNot(result, taggersWithForbiddenTags(entities));
  }

  private RoaringBitmap candidates() {
    RoaringBitmap ofTypes = all.ofTypes(selection.scope().types());
    if (keepsEveryTagger()) {
      return ofTypes;
    }
    Stream<RoaringBitmap> ofTaggers = taggers.stream().map(Posting::entities);
    if (selection.required() == 0) {
      return RoaringBitmap.and(ofTypes, Bitmaps.union(ofTaggers));
    }
    return taggers.size() < selection.required()
        ? new RoaringBitmap()
        : ofTaggers.reduce(ofTypes, (first, second) -> RoaringBitmap.and(first, second));
  }

  private RoaringBitmap withTag(TagId id) {
    IndexedTag tag = all.tags().find(id);
    return tag == null ? new RoaringBitmap() : tag.entities();
  }

  /**
   * The candidates that a tagger in scope gave this tag. Only an entity with several taggers can
   * have the tag from one out of scope, so only those are checked individually.
   */
  private RoaringBitmap withKeptTag(TagId id, RoaringBitmap candidates) {
    RoaringBitmap result = RoaringBitmap.and(withTag(id), candidates);
    IndexedTag tag = all.tags().find(id);
    if (tag != null && !keepsEveryTagger()) {
      RoaringBitmap shared = RoaringBitmap.and(result, all.shared());
      result.andNot(Bitmaps.filter(shared, entity -> !hasKeptRow(entity, tag.number())));
    }
    return result;
  }

  private boolean hasKeptRow(int entity, int tag) {
    long[] rows = all.rowsOf(entity);
    for (int i = TaggingRows.startOf(rows, tag);
        i < rows.length && TaggingRows.tag(rows[i]) == tag;
        i++) {
      if (keeps(rows[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean hasOnlyPermittedTags(int entity) {
    for (long row : all.rowsOf(entity)) {
      if (isForbidden(row)) {
        return false;
      }
    }
    return true;
  }

  private RoaringBitmap taggersOf(TagId id, RoaringBitmap entities) {
    IndexedTag tag = all.tags().find(id);
    return tag == null
        ? new RoaringBitmap()
        : taggersOf(
            RoaringBitmap.and(tag.entities(), entities),
            row -> TaggingRows.tag(row) == tag.number() && keeps(row));
  }

  private RoaringBitmap taggersOf(RoaringBitmap entities, LongPredicate counts) {
    var found = new RoaringBitmap();
    Bitmaps.forEach(
        entities,
        entity -> {
          for (long row : all.rowsOf(entity)) {
            if (counts.test(row)) {
              found.add(TaggingRows.tagger(row));
            }
          }
        });
    return found;
  }

  private RoaringBitmap taggersWithForbiddenTags(RoaringBitmap entities) {
    return taggersOf(entities, this::isForbidden);
  }

  private boolean isForbidden(long row) {
    return keeps(row) && !permittedTags.get(TaggingRows.tag(row));
  }
}
