package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.RankedTagger;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.LeapfrogMerge;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.scan.Walk;
import dev.tagyard.engine.internal.query.selection.Filter;
import dev.tagyard.engine.internal.query.selection.ScoredPage;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.port.Keyspace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link TaggerSearch} by how many taggings each tagger has in scope. Each page ranks
 * them all.
 */
final class RankedTaggerList {
  private static final KeyOrder BY_ID = KeyOrder.of(Order.ASC, Keyspace.Part.TAGGER);

  private final QueryContext context;
  private final TaggerSearch search;
  private final Scope scope;
  private final Cursors cursors;
  private final ScoredPage.@Nullable Scored<Tagger> after;

  RankedTaggerList(QueryContext context, TaggerSearch search) {
    this.context = context;
    this.search = search;
    this.scope = search.scope();
    this.cursors =
        new Cursors(
            context.tenant(),
            List.of(Cursors.Form.COUNT, Cursors.Form.TEXT),
            () -> List.of("ranked", TaggerList.filterOf(search)));
    this.after = ScoredPage.at(cursors.start(search.paging()), key -> Tagger.of(key.get(0)));
  }

  CompletableFuture<Page<RankedTagger>> page() {
    return TaggerList.resolve(context, search)
        .thenCompose(this::rank)
        .thenApply(
            page ->
                cursors.page(
                    page.slice(tagger -> List.of(tagger.id()))
                        .map(scored -> new RankedTagger(scored.item(), scored.score()))
                        .totalOnlyIf(search.wantsTotal()),
                    context.asOf()));
  }

  private CompletableFuture<ScoredPage<Tagger>> rank(Filter filter) {
    if (!scope.entities().isEmpty()) {
      return context.select(filter).thenCompose(this::ofNamedEntities);
    }
    return context.preferIndex(
        index -> {
          ScoredPage<Tagger> page = newPage();
          index.rankTaggers(index.select(filter), page);
          return page;
        },
        () -> context.select(filter).thenCompose(this::fromStore));
  }

  private CompletableFuture<ScoredPage<Tagger>> ofNamedEntities(Selection selection) {
    StoreReader reader = context.reader();
    var taggings = new TaggingsOfEntities(reader, scope);
    return reader
        .entities(scope.entities().stream().filter(scope::keeps).toList())
        .thenCompose(summaries -> TaggersOfEntities.select(reader, selection, taggings, summaries))
        .thenApply(
            counts -> {
              ScoredPage<Tagger> page = newPage();
              counts.forEach(page::offer);
              return page;
            });
  }

  private CompletableFuture<StoreResult<ScoredPage<Tagger>>> fromStore(Selection selection) {
    StoreReader reader = context.reader();
    ScoredPage<Tagger> page = newPage();
    return new TaggerSources(selection, BY_ID, reader)
        .matching()
        .thenApply(
            source ->
                scope.taggers().isEmpty()
                    ? source
                    : Source.all(
                        BY_ID, List.of(source, TaggerSources.listed(BY_ID, scope.taggers()))))
        .thenCompose(
            source ->
                Walk.mapping(
                        new LeapfrogMerge(BY_ID, source, null, reader), member -> member.get(0))
                    .forEachBatch(taggers -> count(taggers, reader, page)))
        .thenApply(result -> result.map(count -> page));
  }

  private CompletableFuture<Void> count(
      List<String> taggers, StoreReader reader, ScoredPage<Tagger> page) {
    Map<String, Long> counts = new HashMap<>();
    return Pager.walkAmong(
            Keyspace.BY_TAGGER,
            taggers,
            range -> {
              reader.requireBudget();
              return reader.scan(range);
            },
            key -> {
              if (scope.keeps(key.entity())) {
                counts.merge(key.part(Keyspace.Part.TAGGER), 1L, Long::sum);
              }
            })
        .thenRun(() -> counts.forEach((tagger, count) -> page.offer(Tagger.of(tagger), count)));
  }

  private ScoredPage<Tagger> newPage() {
    return new ScoredPage<>(
        Comparator.naturalOrder(), search.order(), search.paging().limit(), after);
  }
}
