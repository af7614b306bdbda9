package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.TagPattern;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.selection.TagDirectory;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Finds a tenant's own tags in the store, within the work budget. */
record StoredCatalog(StoreReader reader, Catalog catalog) implements TagDirectory {
  @Override
  public CompletableFuture<List<TagId>> childrenOf(Collection<TagId> parents) {
    List<TagId> children = new ArrayList<>();
    return catalog
        .hasOwnChildren()
        .thenCompose(
            any ->
                Pager.walkAmong(
                    Keyspace.CHILDREN,
                    any ? parents.stream().map(TagId::value).toList() : List.of(),
                    this::scan,
                    key -> keep(key, children)))
        .thenApply(done -> children);
  }

  @Override
  public CompletableFuture<List<TagId>> fitting(TagPattern pattern) {
    List<TagId> found = new ArrayList<>();
    return Futures.forEach(
            rangesOf(pattern),
            range ->
                Pager.walk(
                    range,
                    this::scan,
                    keys -> {
                      keys.stream()
                          .filter(
                              key ->
                                  !(pattern instanceof TagPattern.OfNames names)
                                      || names.fits(key.parts().get(0)))
                          .forEach(key -> keep(key, found));
                      return completedFuture(true);
                    }))
        .thenApply(done -> found);
  }

  private static List<Range> rangesOf(TagPattern pattern) {
    if (pattern instanceof TagPattern.OfNames names) {
      return (names.includesAliases()
              ? Stream.of(Keyspace.NAMES, Keyspace.ALIASES)
              : Stream.of(Keyspace.NAMES))
          .map(keyspace -> Pager.startingWith(keyspace, names.prefix()))
          .toList();
    }
    return List.of(Range.of(Keyspace.GROUPS, ((TagPattern.InGroup) pattern).groupKey()));
  }

  private CompletableFuture<List<StoreKey>> scan(Range range) {
    reader.requireBudget();
    return reader.scan(range);
  }

  private void keep(StoreKey key, List<TagId> tags) {
    reader.keep(1);
    tags.add(key.tag());
  }
}
