package dev.tagyard.api;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tagyard, whether it runs in this process ({@code Tagyard}) or on a server ({@code
 * TagyardClient}).
 *
 * <p>Every object that it returns is thread-safe. A call that returns a future does not block, and
 * fails that future with a {@link Refusal}. Futures complete on Tagyard's threads, so move blocking
 * work elsewhere.
 */
public interface TagyardApi extends AutoCloseable {
  /** One tenant, which exists from its first write. Throws a refusal if the name is not valid. */
  TenantApi tenant(String name);

  /** What all tenants share. */
  SystemApi system();

  /** The tenants, by name, from a page's {@link Page#next} or from the start. */
  CompletableFuture<Page<TenantId>> tenants(@Nullable String cursor, int limit);

  /**
   * Completes if the node should be sent traffic: its store answers, and its clock agrees with the
   * store's. The refusal says which does not hold.
   */
  CompletableFuture<Void> ready();

  /** Ends its subscriptions and releases what it owns. */
  @Override
  void close();
}
