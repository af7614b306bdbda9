package dev.tagyard.engine.internal.feed.webhook;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.write.CommitBuilder;

/**
 * Marks a tenant as due for delivery before each commit that may give a webhook work. Every node
 * does so, whether or not it delivers.
 */
public final class DeliveryHints {
  private static final int REMEMBERED = 20_000;

  private final Node node;

  /**
   * The last version before which the hint was known to stand. Only a fence clears a hint, and a
   * fence is a commit, so one made directly on that version needs no new marking.
   */
  private final Cache<TenantId, String> marked =
      Caffeine.newBuilder().maximumSize(REMEMBERED).executor(Runnable::run).build();

  public DeliveryHints(Node node) {
    this.node = node;
  }

  public void beforeCommit(CommitBuilder batch) {
    if (batch.tenant().isSystem()
        || batch.draft().events().isEmpty()
        || !Lane.anyIn(batch.catalog())) {
      return;
    }
    if (!batch.base().version().equals(marked.asMap().put(batch.tenant(), batch.version()))) {
      batch.markDue(BackgroundTask.DELIVERY, node.clock().now());
    }
  }
}
