package dev.tagyard.engine.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Opens a tenant's catalog at a head. */
public final class Catalogs {
  /** The longest that another node's change to the system's records goes unseen. */
  public static final Duration SYSTEM_LAG = Duration.ofMillis(900);

  private final Node node;
  private final TagCache tags;
  private final SettingsCache settings;
  private final SystemCache system;

  public Catalogs(Node node, TenantPolicy defaults) {
    this.node = node;
    this.tags = new TagCache(node);
    this.settings = new SettingsCache(node, defaults);
    this.system = new SystemCache(node, settings);
  }

  public CompletableFuture<Catalog> at(TenantId tenant, Head head) {
    CompletableFuture<SystemRecords> shared =
        tenant.isSystem()
            ? completedFuture(
                SystemRecords.none(settings.unset(), node.scheduler().startStopwatch()))
            : system.recent();
    return settings
        .of(tenant, head)
        .thenCombine(
            shared, (own, records) -> new Catalog(tenant, head, own, records, tags, system));
  }

  /** Reads the system's records again. */
  public CompletableFuture<Void> refreshSystem() {
    return system.fresh().thenAccept(unused -> {});
  }

  /** Keeps the system's records warm while no call does. */
  public void keepWarm() {
    system.refreshAhead();
  }

  /** Takes in a commit of this node's. Later calls on this node see it once this completes. */
  public CompletableFuture<Void> advance(Commit commit) {
    tags.advance(commit);
    // The commit stands even if the refresh fails; the old copy then lapses by itself.
    return commit.tenant().isSystem()
        ? refreshSystem().exceptionally(failure -> null)
        : completedFuture(null);
  }
}
