package dev.tagyard.engine.internal.query.index;

import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.query.selection.FacetCounts;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.Ranking;
import dev.tagyard.engine.internal.query.selection.Rollup;
import dev.tagyard.engine.internal.query.selection.ScoredPage;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.query.selection.TopN;
import dev.tagyard.port.Bound;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The questions that one tenant's index can answer. It is valid only while the read lock is held,
 * so it must not be kept. It does not support a scope that names entities; those are read from the
 * store.
 */
public final class TenantIndex {

  private final ActiveTaggings all;

  TenantIndex(ActiveTaggings all) {
    this.all = all;
  }

  long bytesWithTimes() {
    return all.bytesWithTimes();
  }

  public IndexedCatalog catalog() {
    return new IndexedCatalog(all.tags());
  }

  /** Finds the tags that the filter's terms stand for. */
  public Selection select(Filter filter) {
    try {
      return filter.expand(catalog()).join(); // The index answers at once.
    } catch (CompletionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : e;
    }
  }

  /** A page of the selected entities, with their total. */
  public Slice<EntityRef> entities(
      Selection selection, Order order, @Nullable Bound from, int limit) {
    RoaringBitmap matches = new SelectionEvaluator(all, selection).entities();
    return EntityPage.of(all.ids(), matches, order, from, limit)
        .withTotal(matches.getLongCardinality());
  }

  /**
   * A page of the selected entities by score. To rank by time, the index must have the applied
   * times.
   */
  public Slice<ScoredPage.Scored<EntityRef>> rankedEntities(
      Selection selection,
      RankedEntity.By by,
      Order order,
      ScoredPage.@Nullable Scored<EntityRef> after,
      int limit) {
    return EntityRanker.page(all, selection, by, order, after, limit);
  }

  /** Offers each selected tagger, with the number of its taggings in scope. */
  public void rankTaggers(Selection selection, ScoredPage<Tagger> page) {
    var evaluator = new SelectionEvaluator(all, selection);
    int[] counts = evaluator.rowsByTagger();
    Bitmaps.forEach(
        evaluator.taggers(),
        number ->
            page.offerLazily(() -> Tagger.of(all.taggers().get(number).key()), counts[number]));
  }

  public long countEntities(Selection selection) {
    return new SelectionEvaluator(all, selection).entities().getLongCardinality();
  }

  /** A page of the selected taggers, with their total. */
  public Slice<Tagger> taggers(Selection selection, Order order, @Nullable Bound from, int limit) {
    RoaringBitmap matches = new SelectionEvaluator(all, selection).taggers();
    Comparator<String> inOrder = order.of(Text::compare);
    var first = new TopN<>(limit + 1, inOrder);
    Bitmaps.forEach(
        matches,
        number -> {
          String id = all.taggers().get(number).key();
          if (from == null
              || inOrder.compare(id, from.parts().get(0)) >= (from.inclusive() ? 0 : 1)) {
            first.offer(id);
          }
        });
    return Slice.of(first.inOrder(), limit, List::of)
        .map(Tagger::of)
        .withTotal(matches.getLongCardinality());
  }

  /** Ranks the tags on the selected entities for {@code page}, deferring system tags. */
  public FacetCounts facets(
      Selection selection, FacetSearch.Unit unit, String prefix, Ranking page, TagMerges merges) {
    return new FacetCounter(all, selection, unit, merges).count(prefix, page);
  }

  /** As {@link #facets}, with each tag counted as one that it is below. */
  public FacetCounts rolledUpFacets(
      Selection selection, FacetSearch.Unit unit, Rollup rollup, Catalog catalog, Ranking page) {
    return new RollupCounter(all, rollup, catalog).count(selection, unit, page.blank());
  }

  /** The tags of a tagger's active taggings. */
  public Set<TagId> tagsOf(Tagger tagger) {
    var theirs = Selection.of(Condition.always(), new Scope(List.of(), List.of(tagger), List.of()));
    return new FacetCounter(all, theirs, FacetSearch.Unit.ENTITIES, TagMerges.NONE)
        .tags().stream().mapToObj(tag -> all.tags().get(tag).key()).collect(toSet());
  }

  public List<SimilarEntity> similar(Similar question) {
    return SimilarEntities.of(all, question);
  }
}
