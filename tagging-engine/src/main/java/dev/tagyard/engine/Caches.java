package dev.tagyard.engine;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.Engine;

/**
 * Lets contracts and benchmarks put a node's caches in a known state, which would otherwise depend
 * on timing. No method changes what a call returns.
 */
@Internal
public final class Caches {
  private final Engine engine;

  private Caches(Engine engine) {
    this.engine = engine;
  }

  public static Caches of(Tagyard node) {
    return new Caches(node.engine());
  }

  /** Makes queries wait for an index that is being built, instead of reading the store. */
  public void awaitIndexBuilds() {
    engine.indexes().awaitBuilds();
  }

  /** Starts to build a tenant's index. Blocks while it reads the tenant's head. */
  public void buildIndex(TenantId tenant) {
    engine.indexes().prepare(tenant, engine.repository().head(tenant).join());
  }

  public void evictIndex(TenantId tenant) {
    engine.indexes().evict(tenant);
  }

  public void evictAllIndexes() {
    engine.indexes().evictAll();
  }

  public void evictIdleIndexes() {
    engine.indexes().evictIdle();
  }

  /** Reads the system's tags and rules now, instead of within a second. Blocks. */
  public void refreshSystemCatalog() {
    engine.catalogs().refreshSystem().join();
  }
}
