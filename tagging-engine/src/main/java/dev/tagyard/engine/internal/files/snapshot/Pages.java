package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.TagRepository;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Walks a list that a store gives a page at a time. */
public final class Pages<T> implements Iterator<List<T>> {
  private final int size;
  private final Function<T, List<T>> after;
  private List<T> page;
  private boolean taken;

  private Pages(int size, List<T> first, Function<T, List<T>> after) {
    this.size = size;
    this.page = first;
    this.after = after;
  }

  /** The pages, none empty, of a list in which a page of under {@code size} is the last. */
  public static <T> Iterable<List<T>> of(int size, List<T> first, Function<T, List<T>> after) {
    return () -> new Pages<>(size, first, after);
  }

  /** The items of some pages, which are read as they are needed. */
  public static <T> Stream<T> items(Iterable<List<T>> pages) {
    return StreamSupport.stream(pages.spliterator(), false).flatMap(List::stream);
  }

  /** Items in lists of at most {@code size}, to go through once. */
  public static <T> Iterable<List<T>> split(Stream<T> items, int size) {
    Iterator<T> rest = items.iterator();
    Supplier<List<T>> take =
        () -> {
          List<T> some = new ArrayList<>();
          while (some.size() < size && rest.hasNext()) {
            some.add(rest.next());
          }
          return some;
        };
    return of(size, take.get(), last -> take.get());
  }

  /** Items for a {@code for} loop, to go through once. */
  @SuppressWarnings("StreamToIterable")
  public static <T> Iterable<T> each(Stream<T> items) {
    return items::iterator;
  }

  /** Every tenant that a store lists, the system first. */
  public static void tenants(TagRepository repository, Consumer<TenantId> action) {
    int size = 1_000;
    action.accept(TenantId.SYSTEM);
    for (List<TenantId> page :
        of(
            size,
            Await.result(repository.tenants(null, size)),
            last -> Await.result(repository.tenants(last, size)))) {
      page.stream().filter(tenant -> !tenant.isSystem()).forEach(action);
    }
  }

  @Override
  public boolean hasNext() {
    if (taken) {
      page = page.size() < size ? List.of() : after.apply(page.get(page.size() - 1));
      taken = false;
    }
    return !page.isEmpty();
  }

  @Override
  public List<T> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    taken = true;
    return page;
  }
}
