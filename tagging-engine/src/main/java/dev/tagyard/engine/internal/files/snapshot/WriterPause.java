package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.files.Await;
import dev.tagyard.port.Head;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Pauses a tenant's writers by taking the claim that they use to take turns. Writers override a
 * claim that is held too long, so this cannot block them for good, and correctness must not depend
 * on it.
 */
final class WriterPause implements AutoCloseable {
  /** How long writers honour a claim. */
  static final Duration LONGEST = Duration.ofSeconds(2);

  private static final int ATTEMPTS = 50;

  private final StoreHandle store;
  private final TenantId tenant;
  private @Nullable String claim;

  WriterPause(StoreHandle store, TenantId tenant) {
    this.store = store;
    this.tenant = tenant;
  }

  /** Takes the claim. Does nothing if writers never release it, or if the store is read-only. */
  void begin() {
    String id = store.ids().next();
    claim = id;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Head head = swap(null, id);
      if (head.isEmpty() || id.equals(head.claim())) {
        return;
      }
      Await.backOff(0);
    }
  }

  @Override
  public void close() {
    if (claim != null) {
      swap(claim, null);
    }
  }

  private Head swap(@Nullable String expected, @Nullable String next) {
    return store
        .repository()
        .swapClaim(tenant, expected, next)
        .exceptionally(failure -> Head.EMPTY)
        .join();
  }
}
