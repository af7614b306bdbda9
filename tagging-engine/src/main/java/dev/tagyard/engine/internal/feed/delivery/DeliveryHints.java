package dev.tagyard.engine.internal.feed.delivery;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.write.CommitBuilder;

/**
 * Marks a tenant as due for delivery before each commit that may give a webhook or a sink work.
 * Every node does so, whether or not it delivers.
 */
public final class DeliveryHints {
  private static final int REMEMBERED = 20_000;

  /**
   * Each tenant's last version for which the hint is known to exist. Only a fence clears a hint,
   * and a fence is a commit, so a commit directly on that version need not write it again.
   */
  private final Cache<TenantId, String> marked =
      Caffeine.newBuilder().maximumSize(REMEMBERED).executor(Runnable::run).build();

  public void beforeCommit(CommitBuilder builder) {
    if (builder.tenant().isSystem()
        || builder.draft().events().isEmpty()
        || !DeliveryRoute.anyIn(builder.catalog())) {
      return;
    }
    if (!builder.base().version().equals(marked.asMap().put(builder.tenant(), builder.version()))) {
      builder.markDue(BackgroundTask.DELIVERY, builder.nodeTime());
    }
  }
}
