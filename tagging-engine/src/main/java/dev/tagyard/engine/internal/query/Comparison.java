package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Answers a {@link Compare}. */
final class Comparison {
  private final QueryContext context;

  Comparison(QueryContext context) {
    this.context = context;
  }

  CompletableFuture<Overlap> of(Compare question) {
    if (question instanceof Compare.OfTags tags) {
      return ofTags(tags.first(), tags.second());
    }
    if (question instanceof Compare.OfTaggers taggers) {
      return ofSets(tagsOf(taggers.first()), tagsOf(taggers.second()));
    }
    var entities = (Compare.OfEntities) question;
    return ofSets(tagsOf(entities.first()), tagsOf(entities.second()));
  }

  private CompletableFuture<Overlap> ofTags(TagRef first, TagRef second) {
    return context
        .resolve(List.of(first, second))
        .thenCompose(
            known -> {
              var one = new Condition.Only(first);
              var other = new Condition.Only(second);
              return Futures.all(
                  List.of(
                      select(one, new Condition.Not(other)),
                      select(one, other),
                      select(other, new Condition.Not(one))));
            })
        .thenCompose(
            parts ->
                context.preferIndex(
                    index -> parts.stream().map(index::countEntities).toList(),
                    () ->
                        Futures.all(parts.stream().map(this::count).toList())
                            .thenApply(StoreResult::all)))
        .thenApply(
            sizes -> new Overlap(sizes.get(0), sizes.get(1), sizes.get(2), null, context.asOf()));
  }

  private CompletableFuture<Selection> select(Condition first, Condition second) {
    return context
        .filter(
            Criteria.of(new Condition.And(List.of(first, second))),
            Scope.EVERYTHING,
            TimeRange.ALWAYS,
            0)
        .thenCompose(context::select);
  }

  private CompletableFuture<StoreResult<Long>> count(Selection selection) {
    return new EntityWalks(selection, Order.ASC, context.reader()).entities(null).count();
  }

  private CompletableFuture<Set<TagId>> tagsOf(EntityRef entity) {
    return EntityTags.read(context.reader(), List.of(entity), List.of())
        .thenApply(entityTags -> entityTags.get(0).tags());
  }

  private CompletableFuture<Set<TagId>> tagsOf(Tagger tagger) {
    return context.preferIndex(
        index -> index.tagsOf(tagger),
        () -> {
          Set<TagId> tags = new HashSet<>();
          StoreReader reader = context.reader();
          return reader
              .scanAll(
                  Range.of(Keyspace.BY_TAGGER, tagger.id()),
                  keys -> {
                    int known = tags.size();
                    keys.forEach(key -> tags.add(key.tag()));
                    reader.keep(tags.size() - known);
                    return completedFuture(null);
                  })
              .thenApply(result -> result.map(count -> tags));
        });
  }

  private CompletableFuture<Overlap> ofSets(
      CompletableFuture<Set<TagId>> firstIds, CompletableFuture<Set<TagId>> secondIds) {
    return firstIds
        .thenCompose(this::named)
        .thenCombine(
            secondIds.thenCompose(this::named),
            (first, second) -> {
              var names =
                  new Overlap.Names(
                      namesOf(first, id -> !second.containsKey(id)),
                      namesOf(first, second::containsKey),
                      namesOf(second, id -> !first.containsKey(id)));
              return new Overlap(
                  names.first().size(),
                  names.both().size(),
                  names.second().size(),
                  names,
                  context.asOf());
            });
  }

  /** Reads only the names, to save memory: a tagger may have used very many tags. */
  private CompletableFuture<Map<TagRef, TagName>> named(Set<TagId> ids) {
    context.reader().keep(ids.size());
    Map<TagRef, TagName> names = new HashMap<>();
    return context
        .tagsInChunks()
        .read(
            List.copyOf(ids),
            (asked, tags, bytes) -> {
              tags.forEach((id, tag) -> names.put(id, tag.name()));
              return true;
            })
        .thenApply(done -> names);
  }

  private static List<TagName> namesOf(Map<TagRef, TagName> tags, Predicate<TagRef> entityTags) {
    return tags.entrySet().stream()
        .filter(tag -> entityTags.test(tag.getKey()))
        .map(Map.Entry::getValue)
        .sorted()
        .toList();
  }
}
