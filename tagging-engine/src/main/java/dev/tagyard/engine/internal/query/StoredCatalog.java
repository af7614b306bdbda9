package dev.tagyard.engine.internal.query;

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
final class StoredCatalog implements TagDirectory {
  private final StoreReader reader;
  private final Catalog catalog;
  private int scans;

  StoredCatalog(StoreReader reader, Catalog catalog) {
    this.reader = reader;
    this.catalog = catalog;
  }

  /** How many reads of ranges it has made. */
  int scans() {
    return scans;
  }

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
                    key -> keep(key.tag(), children)))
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
                    keys -> collect(pattern, keys, found).thenApply(done -> true)))
        .thenApply(done -> found);
  }

  private CompletableFuture<Void> collect(
      TagPattern pattern, List<StoreKey> keys, List<TagId> found) {
    List<TagId> undecided = new ArrayList<>();
    for (StoreKey key : keys) {
      if (pattern instanceof TagPattern.Comparison comparison
          && comparison.needsLabel(key.name())) {
        undecided.add(key.tag());
      } else if (!(pattern instanceof TagPattern.OfNames names) || names.fits(key.parts().get(0))) {
        keep(key.tag(), found);
      }
    }
    return reader
        .tags(undecided)
        .thenAccept(
            tags -> tags.stream().filter(pattern::fits).forEach(tag -> keep(tag.id(), found)));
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
    scans++;
    return reader.scan(range);
  }

  private void keep(TagId tag, List<TagId> tags) {
    reader.keep(1);
    tags.add(tag);
  }
}
