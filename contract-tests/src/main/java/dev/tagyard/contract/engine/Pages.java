package dev.tagyard.contract.engine;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.search.Paged;
import dev.tagyard.domain.search.Search;
import dev.tagyard.engine.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Walks lists. */
final class Pages {
  private Pages() {}

  /** Every item, from the first page to the last. */
  static <Q extends Paged<Q>, T> List<T> walk(
      Function<Q, CompletableFuture<Page<T>>> list, Q question) {
    List<T> all = new ArrayList<>();
    String cursor = null;
    do {
      Page<T> page = list.apply(question.after(cursor)).join();
      all.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return all;
  }

  static long count(Tenant tenant, String query) {
    return requireNonNull(tenant.entities(Search.where(query).counted().limit(1)).join().total());
  }
}
