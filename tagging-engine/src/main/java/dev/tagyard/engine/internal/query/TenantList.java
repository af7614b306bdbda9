package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The list of tenants. A store's own list is a superset, so each is checked against its head. */
public final class TenantList {
  private static final Cursors CURSORS =
      new Cursors(TenantId.SYSTEM, List.of(Cursors.Form.TEXT), () -> List.of("tenants"));

  private TenantList() {}

  public static CompletableFuture<Page<TenantId>> page(TagRepository repository, Paging paging) {
    int limit = paging.limit();
    Bound after = CURSORS.start(paging);
    // One more shows whether a page follows, and another stands in for the system.

    return repository
        .tenants(after == null ? null : TenantId.of(after.parts().get(0)), limit + 2)
        .thenCompose(
            listed -> {
              List<TenantId> named = listed.stream().filter(tenant -> !tenant.isSystem()).toList();
              List<TenantId> page = named.subList(0, Math.min(limit, named.size()));
              String next =
                  named.size() > limit
                      ? CURSORS.at(Bound.excluding(page.get(limit - 1).value()))
                      : null;
              return Futures.all(page.stream().map(repository::head).toList())
                  .thenApply(
                      heads ->
                          new Page<>(
                              IntStream.range(0, page.size())
                                  .filter(i -> !heads.get(i).isEmpty())
                                  .mapToObj(page::get)
                                  .toList(),
                              next,
                              null,
                              null));
            });
  }
}
