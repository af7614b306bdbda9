package dev.tagyard.engine.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.support.memory.HeapShare;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Opens a tenant's catalog at a head. */
public final class Catalogs {
  /** The longest that another node's change to the system's records goes unseen. */
  public static final Duration SYSTEM_LAG = Duration.ofMillis(900);

  private final Ticker ticker;
  private final TagCache tags;
  private final SettingsCache settings;
  private final SystemCache system;

  public Catalogs(
      TagRepository repository,
      DocumentStore documents,
      Executor workers,
      Ticker ticker,
      TenantPolicy defaults) {
    this.ticker = ticker;
    this.tags = new TagCache(repository, HeapShare.TAG_CACHE.bytes());
    this.settings = new SettingsCache(documents, workers, defaults);
    this.system = new SystemCache(repository, ticker, settings);
  }

  private Catalogs(Catalogs shared, TagRepository repository) {
    this.ticker = shared.ticker;
    this.tags = new TagCache(repository, HeapShare.DRY_RUN_TAG_CACHE.bytes());
    this.settings = shared.settings;
    this.system = new SystemCache(repository, ticker, settings);
  }

  /** For a dry run, whose new tags are in a repository of its own, and must not be cached here. */
  public Catalogs withTagsOf(TagRepository repository) {
    return new Catalogs(this, repository);
  }

  public CompletableFuture<Catalog> at(TenantId tenant, Head head) {
    CompletableFuture<SystemRecords> shared =
        tenant.isSystem()
            ? completedFuture(SystemRecords.none(settings.unset(), ticker.startStopwatch()))
            : system.recent();
    return settings
        .of(tenant, head)
        .thenCombine(
            shared, (own, records) -> new Catalog(tenant, head, own, records, tags, system));
  }

  /** The system's settings, at most {@link #SYSTEM_LAG} old. */
  public CompletableFuture<Settings> systemSettings() {
    return system.recent().thenApply(SystemRecords::settings);
  }

  /** Reads the system's records again. */
  public CompletableFuture<Void> refreshSystem() {
    return system.fresh().thenAccept(unused -> {});
  }

  /** Refreshes the system's records before they expire, even if no call needs them. */
  public void keepWarm() {
    system.refreshAhead();
  }

  /** Updates the caches for a commit of this node's. Later calls see it once this completes. */
  public CompletableFuture<Void> advance(Commit commit) {
    tags.advance(commit);
    // A failed refresh does not fail the commit; the old copy expires by itself.
    return commit.tenant().isSystem()
        ? refreshSystem().exceptionally(failure -> null)
        : completedFuture(null);
  }
}
