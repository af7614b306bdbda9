package dev.tagyard.engine.internal.support;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a store's ranges and lists a page at a time. A page that is not full is the last. */
public final class Pager {
  private static final int TENANTS_AT_ONCE = 16;
  private static final int KEYS_AFTER_SEEK = 32;
  private static final int FIRST_CONTROL = 0x7F;
  private static final int AFTER_CONTROLS = 0xA0;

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

  /**
   * Visits the keys that start with one of these parts. It seeks past other keys, so parts that
   * have none share a read. {@code visit} may throw to end the walk.
   */
  public static CompletableFuture<Void> walkAmong(
      Keyspace keyspace,
      Collection<String> firstParts,
      Function<Range, CompletableFuture<List<StoreKey>>> scan,
      Consumer<StoreKey> visit) {
    NavigableSet<String> wanted = new TreeSet<>(Text::compare);
    wanted.addAll(firstParts);
    if (wanted.isEmpty()) {
      return completedFuture(null);
    }
    Range all =
        Range.of(keyspace)
            .low(Bound.including(wanted.first()))
            .high(Bound.including(wanted.last()));
    return Futures.iterate(
            Optional.of(all.limit(KEYS_AFTER_SEEK)),
            Optional::isEmpty,
            range ->
                scan.apply(range.orElseThrow())
                    .thenApply(
                        keys -> {
                          keys.stream()
                              .filter(key -> wanted.contains(key.parts().get(0)))
                              .forEach(visit);
                          if (keys.size() < range.orElseThrow().limit()) {
                            return Optional.<Range>empty();
                          }
                          StoreKey last = keys.get(keys.size() - 1);
                          String next = requireNonNull(wanted.ceiling(last.parts().get(0)));
                          return Optional.of(
                              next.equals(last.parts().get(0))
                                  ? all.after(last)
                                  : all.low(Bound.including(next)).limit(KEYS_AFTER_SEEK));
                        }))
        .thenAccept(done -> {});
  }

  /** The keys whose first part starts with some text. */
  public static Range startingWith(Keyspace keyspace, String prefix) {
    return prefix.isEmpty()
        ? Range.of(keyspace)
        : Range.of(keyspace).low(Bound.including(prefix)).high(endOf(prefix));
  }

  /** The exclusive upper bound of the texts that start with the prefix; null if there is none. */
  private static @Nullable Bound endOf(String prefix) {
    if (prefix.isEmpty()) {
      return null;
    }
    int last = prefix.codePointBefore(prefix.length());
    String rest = prefix.substring(0, prefix.length() - Character.charCount(last));
    return switch (last + 1) {
      case Character.MAX_CODE_POINT + 1 -> endOf(rest);
      case FIRST_CONTROL -> Bound.excluding(rest + (char) AFTER_CONTROLS);
      case Character.MIN_SURROGATE -> Bound.excluding(rest + (char) (Character.MAX_SURROGATE + 1));
      default -> Bound.excluding(rest + Character.toString(last + 1));
    };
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
