package dev.tagyard.engine.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.internal.async.Loops;
import dev.tagyard.engine.internal.node.Node;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The list of tenants. A store's own list is a superset, so each is checked against its head. */
public final class Tenants {
  private static final String MARK = "tenants:";

  private Tenants() {}

  public static CompletableFuture<Page<TenantId>> list(
      Node node, @Nullable String cursor, int limit) {
    Limits.requirePageSize(limit);
    return node.repository()
        .tenants(cursor == null ? null : position(cursor), limit + 2)
        .thenCompose(
            listed -> {
              List<TenantId> named = listed.stream().filter(tenant -> !tenant.isSystem()).toList();
              List<TenantId> page = named.subList(0, Math.min(limit, named.size()));
              String next = named.size() > limit ? cursorAt(page.get(limit - 1)) : null;
              return Loops.all(page.stream().map(node.repository()::head).toList())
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

  private static String cursorAt(TenantId last) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString((MARK + last).getBytes(UTF_8));
  }

  private static TenantId position(String cursor) {
    Refusal invalid =
        Code.INVALID_CURSOR.refusal(
            "the cursor %s is not from this list; start again without one", Text.quote(cursor));
    try {
      String text = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
      if (text.startsWith(MARK)) {
        return TenantId.of(text.substring(MARK.length()));
      }
    } catch (IllegalArgumentException | Refusal e) {
      throw invalid.causedBy(e);
    }
    throw invalid;
  }
}
