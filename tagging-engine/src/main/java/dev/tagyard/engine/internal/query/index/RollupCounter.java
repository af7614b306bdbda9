package dev.tagyard.engine.internal.query.index;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Rollup;
import dev.tagyard.engine.internal.query.selection.Selection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Counts rolled-up facets, by reading the taggings of each selected entity. */
final class RollupCounter {
  private static final class Facet {
    long count;
    int lastEntity = -1;
  }

  private final ActiveTaggings all;
  private final Rollup rollup;
  private final Catalog catalog;
  private final Map<TagId, Facet> facets = new HashMap<>();

  /** Takes the tags that are under none of the facets. */
  private final Facet uncounted = new Facet();

  private final @Nullable Facet[] byTagNumber;

  RollupCounter(ActiveTaggings all, Rollup rollup, Catalog catalog) {
    this.all = all;
    this.rollup = rollup;
    this.catalog = catalog;
    this.byTagNumber = new Facet[all.tags().capacity()];
  }

  FacetCounts count(Selection selection, FacetSearch.Unit unit, Ranking ranking) {
    var evaluator = new SelectionEvaluator(all, selection);
    RoaringBitmap entities = evaluator.entities();
    Bitmaps.forEach(
        entities,
        entity -> {
          long[] rows = all.rowsOf(entity);
          for (int i = 0; i < rows.length; i++) {
            if (evaluator.keeps(entity, rows, i)) {
              Facet facet = facetOf(TaggingRows.tag(rows[i]));
              facet.count +=
                  facet.lastEntity != entity || unit == FacetSearch.Unit.TAGGINGS ? 1 : 0;
              facet.lastEntity = entity;
            }
          }
        });
    facets.forEach(
        (id, facet) -> {
          IndexedTag tag = all.tags().find(id);
          if (tag == null) {
            ranking.defer(id, facet.count);
          } else {
            tag.offerTo(ranking, facet.count);
          }
        });
    return new FacetCounts(ranking, entities.getLongCardinality());
  }

  private Facet facetOf(int tagNumber) {
    Facet facet = byTagNumber[tagNumber];
    if (facet == null) {
      TagId id = rollup.facetOf(all.tags().get(tagNumber).key(), this::parentOf);
      facet = id == null ? uncounted : facets.computeIfAbsent(id, unused -> new Facet());
      byTagNumber[tagNumber] = facet;
    }
    return facet;
  }

  private @Nullable TagId parentOf(TagId id) {
    IndexedTag tag = all.tags().find(id);
    Tag record = tag == null ? null : tag.record();
    return record == null ? catalog.systemParent(id) : record.parent();
  }
}
