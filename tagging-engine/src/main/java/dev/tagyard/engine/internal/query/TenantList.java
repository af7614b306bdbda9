package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Lists tenants. A store may list one that holds nothing, so each is checked against its head. */
public final class TenantList {
  private static final Cursors CURSORS =
      new Cursors(TenantId.SYSTEM, List.of(Cursors.Form.TEXT), () -> List.of("tenants"));

  private TenantList() {}

  public static CompletableFuture<Page<TenantId>> page(TagRepository repository, Paging paging) {
    int limit = paging.limit();
    Bound after = CURSORS.start(paging);
    // Read one extra to learn whether a page follows, and another in case the system is among them.

    return repository
        .tenants(after == null ? null : TenantId.of(after.parts().get(0)), limit + 2)
        .thenApply(listed -> listed.stream().filter(tenant -> !tenant.isSystem()).toList())
        .thenApply(named -> Slice.of(named, limit, tenant -> List.of(tenant.value())))
        .thenCompose(slice -> nonEmpty(repository, slice.items()).thenApply(slice::withItems))
        .thenApply(slice -> CURSORS.page(slice, null));
  }

  private static CompletableFuture<List<TenantId>> nonEmpty(
      TagRepository repository, List<TenantId> tenants) {
    return Futures.all(tenants.stream().map(repository::head).toList())
        .thenApply(
            heads ->
                IntStream.range(0, tenants.size())
                    .filter(i -> holdsAnything(heads.get(i)))
                    .mapToObj(tenants::get)
                    .toList());
  }

  /** A write that changed nothing still makes a head, if it has an idempotency key to store. */
  private static boolean holdsAnything(Head head) {
    return head.sequence() > 0
        || !head.settingsVersion().isEmpty()
        || head.phase() != Head.Phase.OPEN;
  }
}
