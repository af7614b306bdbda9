package dev.tagyard.engine.internal.support;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a store's ranges and lists a page at a time. A page that is not full is the last. */
public final class Pager {
  private static final int TENANTS_AT_ONCE = 16;

  private Pager() {}

  /**
   * Passes each page to {@code visit}, and reads the next once that has answered true.
   *
   * @param pageAfter reads the page after an item, or the first page for null
   */
  public static <T> CompletableFuture<Void> walk(
      int pageSize,
      Function<@Nullable T, CompletableFuture<List<T>>> pageAfter,
      Function<List<T>, CompletableFuture<Boolean>> visit) {
    var last = new AtomicReference<@Nullable T>();
    return Futures.until(
        () ->
            pageAfter
                .apply(last.get())
                .thenCompose(
                    page -> {
                      boolean full = page.size() >= pageSize;
                      if (full) {
                        last.set(page.get(page.size() - 1));
                      }
                      return visit.apply(page).thenApply(more -> !(full && more));
                    }));
  }

  /** The same pages for a thread that may block, read as the stream needs them. None is empty. */
  public static <T> Stream<List<T>> stream(int pageSize, Function<@Nullable T, List<T>> pageAfter) {
    return Stream.iterate(
        pageAfter.apply(null),
        page -> !page.isEmpty(),
        page -> page.size() < pageSize ? List.of() : pageAfter.apply(page.get(page.size() - 1)));
  }

  /** Walks a range, whose limit is the size of a page. */
  public static CompletableFuture<Void> walk(
      Range range,
      Function<Range, CompletableFuture<List<StoreKey>>> scan,
      Function<List<StoreKey>, CompletableFuture<Boolean>> visit) {
    return Pager.<StoreKey>walk(
        range.limit(), last -> scan.apply(last == null ? range : range.after(last)), visit);
  }

  /** Walks a tenant's range for as long as {@code visit} returns true. */
  public static CompletableFuture<Void> walk(
      TagRepository repository, TenantId tenant, Range range, Predicate<List<StoreKey>> visit) {
    return walk(
        range, rest -> repository.scan(tenant, rest), keys -> completedFuture(visit.test(keys)));
  }

  /** Every key of a range that is known to be small. */
  public static CompletableFuture<List<StoreKey>> scanAll(
      TagRepository repository, TenantId tenant, Range range) {
    List<StoreKey> all = new ArrayList<>();
    return walk(repository, tenant, range, all::addAll).thenApply(unused -> all);
  }

  /** Visits every tenant of the store, including the system, a few at a time. */
  public static CompletableFuture<Void> forEachTenant(
      TagRepository repository, Function<TenantId, CompletableFuture<Void>> visit) {
    return Pager.<TenantId>walk(
        TENANTS_AT_ONCE,
        last -> repository.tenants(last, TENANTS_AT_ONCE),
        tenants -> Futures.all(tenants.stream().map(visit).toList()).thenApply(unused -> true));
  }
}
