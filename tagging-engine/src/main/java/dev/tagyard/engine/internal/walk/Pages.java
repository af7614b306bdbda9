package dev.tagyard.engine.internal.walk;

import dev.tagyard.domain.TenantId;
import dev.tagyard.port.TagRepository;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;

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
