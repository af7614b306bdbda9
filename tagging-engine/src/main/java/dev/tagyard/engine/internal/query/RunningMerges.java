package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Caches each tenant's unfinished tag merges by its head's settings version, which changes whenever
 * a merge starts or ends.
 */
final class RunningMerges {
  private static final int CAPACITY = 50_000;

  /** The merges, and a head at which no other merge had taggings left to move. */
  record At(Head head, TagMerges merges) {}

  private record Key(TenantId tenant, String settingsVersion) {}

  private final TagRepository repository;
  private final DocumentStore documents;
  private final Executor workers;

  private final Cache<Key, TagMerges> cache =
      Caffeine.newBuilder()
          .maximumWeight(CAPACITY)
          .<Key, TagMerges>weigher((key, merges) -> 1 + merges.targets().size())
          .executor(Runnable::run)
          .build();

  RunningMerges(TagRepository repository, DocumentStore documents, Executor workers) {
    this.repository = repository;
    this.documents = documents;
    this.workers = workers;
  }

  CompletableFuture<At> at(TenantId tenant, Head head) {
    var key = new Key(tenant, head.settingsVersion());
    TagMerges cached = head.isEmpty() ? TagMerges.NONE : cache.getIfPresent(key);
    if (cached != null) {
      return completedFuture(new At(head, cached));
    }
    return Jobs.runningMerges(documents, workers, tenant)
        .thenApply(TagMerges::new)
        .thenCompose(merges -> confirm(key, head, merges));
  }

  /**
   * Checks that the settings did not change during the read. If they did, a merge may have ended
   * and be missing from the result, so the question must use the newer head.
   */
  private CompletableFuture<At> confirm(Key key, Head head, TagMerges merges) {
    return repository
        .head(key.tenant())
        .thenApplyAsync(
            now -> {
              if (!now.settingsVersion().equals(key.settingsVersion())) {
                return new At(now, merges);
              }
              cache.put(key, merges);
              return new At(head, merges);
            },
            workers);
  }
}
