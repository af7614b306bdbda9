package dev.tagyard.engine.internal.catalog;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Caches all of the system's tags and settings, for less than a second. */
final class SystemCache {
  private final TagRepository repository;
  private final Ticker ticker;

  private final SettingsCache settings;
  private final SharedCalls<TenantId, SystemRecords> loads = new SharedCalls<>(unused -> load());
  private final AtomicBoolean refreshingAhead = new AtomicBoolean();
  private volatile @Nullable SystemRecords latest;

  SystemCache(TagRepository repository, Ticker ticker, SettingsCache settings) {
    this.repository = repository;
    this.ticker = ticker;

    this.settings = settings;
  }

  CompletableFuture<SystemRecords> recent() {
    SystemRecords known = latest;
    if (known == null || known.age().passed(Catalogs.SYSTEM_LAG)) {
      return fresh();
    }
    refreshAhead();
    return completedFuture(known);
  }

  CompletableFuture<SystemRecords> fresh() {
    return loads.get(TenantId.SYSTEM);
  }

  /** Refreshes a copy that is half way to expiry, so that no call has to wait. */
  void refreshAhead() {
    SystemRecords known = latest;
    if ((known == null || known.age().passed(Catalogs.SYSTEM_LAG.dividedBy(2)))
        && refreshingAhead.compareAndSet(false, true)) {
      fresh().whenComplete((records, failure) -> refreshingAhead.set(false));
    }
  }

  private CompletableFuture<SystemRecords> load() {
    var age = ticker.startStopwatch();
    SystemRecords known =
        requireNonNullElseGet(latest, () -> SystemRecords.none(settings.unset(), age));
    return repository
        .head(TenantId.SYSTEM)
        .thenCompose(
            head -> {
              boolean same = head.catalogVersion().equals(known.catalogVersion());
              return (same ? completedFuture(known.tags()) : loadTags())
                  .thenCombine(
                      settings.of(TenantId.SYSTEM, head),
                      (tags, shared) -> {
                        var records =
                            new SystemRecords(
                                head.catalogVersion(),
                                tags,
                                same ? known.byRef() : TagCache.byRef(tags.stream()),
                                same ? known.children() : childrenAmong(tags),
                                shared,
                                age);
                        latest = records;
                        return records;
                      });
            });
  }

  private static Map<TagId, List<TagId>> childrenAmong(List<Tag> tags) {
    return tags.stream()
        .filter(tag -> tag.parent() != null)
        .collect(
            Collectors.groupingBy(Tag::parent, Collectors.mapping(Tag::id, Collectors.toList())));
  }

  private CompletableFuture<List<Tag>> loadTags() {
    return Pager.scanAll(repository, TenantId.SYSTEM, Range.of(Keyspace.NAMES))
        .thenCompose(
            keys ->
                repository.tags(TenantId.SYSTEM, keys.stream().map(StoreKey::tag).collect(toSet())))
        .thenApply(tags -> tags.stream().sorted(comparing(Tag::name)).toList());
  }
}
