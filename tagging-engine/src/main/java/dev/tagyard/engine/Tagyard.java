package dev.tagyard.engine;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.engine.internal.Engine;
import dev.tagyard.engine.internal.Options;
import dev.tagyard.engine.internal.query.TenantList;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.webhook.WebhookSender;
import dev.tagyard.port.Store;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tagyard on one store: the class that an embedder starts from.
 *
 * <pre>{@code
 * try (var tagyard = Tagyard.on(SqliteStore.open(Path.of("tags.db"))).build()) {
 *   tagyard.tenant("acme").apply(EntityRef.of("deal", "42"), Apply.tags("Hot Lead")).join();
 * }
 * }</pre>
 *
 * <p>Any number of processes may share the store.
 */
public final class Tagyard implements TagyardApi {
  private final Engine engine;

  private Tagyard(Engine engine) {
    this.engine = engine;
  }

  /** Starts to build a Tagyard, which will own the store and close it. */
  public static Builder on(Store store) {
    return new Builder(store);
  }

  @Override
  public Tenant tenant(String name) {
    return new Tenant(Caller.anonymous(engine, TenantId.of(name)));
  }

  @Override
  public Shared system() {
    return new Shared(Caller.anonymous(engine, TenantId.SYSTEM));
  }

  /** Importing, copying and checking across tenants. */
  public StoreFiles files() {
    return new StoreFiles(engine);
  }

  @Override
  public CompletableFuture<Page<TenantId>> tenants(@Nullable String cursor, int limit) {
    return Failures.guarded(() -> TenantList.page(engine.repository(), new Paging(limit, cursor)));
  }

  /** The policy of a tenant that has set none. */
  public TenantPolicy defaultPolicy() {
    return engine.defaultPolicy();
  }

  /** Completes if the store answers. */
  public CompletableFuture<Void> ping() {
    return Failures.guarded(
        () -> engine.repository().head(TenantId.SYSTEM).thenAccept(unused -> {}));
  }

  @Override
  public CompletableFuture<Void> ready() {
    return ping().thenCompose(unused -> Failures.guarded(engine.clock()::requireInStep));
  }

  /** Opens a memory reservation for one of a tenant's calls, for use by a server. */
  public MemoryHold holdMemory(TenantId tenant) {
    return new CallMemory(engine.memory().open(tenant, MemoryBudget.Use.REQUESTS));
  }

  /** A snapshot of this node's counters and gauges. */
  public NodeStats stats() {
    var commits = engine.writer().listeners();
    var memory = engine.memory();
    var indexes = engine.indexes().stats();
    return new NodeStats(
        commits.commits(),
        commits.conflicts(),
        engine.writer().backlog(),
        engine.poller().lag(),
        engine.clock().skew(),
        new NodeStats.Memory(memory.used(), memory.capacity()),
        new NodeStats.Memory(indexes.bytes(), indexes.budget()),
        indexes.tenants(),
        indexes.builds());
  }

  /** How far the event sink is behind, as this node last saw it. */
  public EventSink.Lag sinkLag() {
    return engine.sinkLag();
  }

  Engine engine() {
    return engine;
  }

  /** Finishes the writes that are waiting, for up to ten seconds, and closes the store. */
  @Override
  public void close() {
    engine.close();
  }

  /** Sets up a {@link Tagyard}. */
  public static final class Builder {
    private final Store store;
    private final Options options = new Options();

    private Builder(Store store) {
      this.store = store;
    }

    /** A clock that is not checked against the store's, mainly for tests. */
    public Builder clock(Clock clock) {
      options.clock = clock;
      options.clockTrusted = true;
      return this;
    }

    /**
     * A source of time that is checked against the store's, as the system clock is by default. A
     * node whose clock is more than a minute out takes no writes.
     */
    public Builder checkedClock(Clock clock) {
      options.clock = clock;
      options.clockTrusted = false;
      return this;
    }

    /** The policy of a tenant that has set none. Give every node the same. */
    public Builder defaultPolicy(TenantPolicy policy) {
      options.defaultPolicy = policy;
      return this;
    }

    /**
     * Leaves jobs, log trimming and scheduled starts and ends to other nodes. Reads still reflect
     * the clock.
     */
    public Builder withoutBackgroundWork() {
      options.background = false;
      return this;
    }

    /** How long events are kept: 400 days by default. Give every node the same. */
    public Builder retention(Retention retention) {
      options.retention = retention;
      return this;
    }

    /** Makes this node deliver webhooks. Without a sender, it leaves that to other nodes. */
    public Builder webhookSender(WebhookSender sender) {
      options.webhookSender = sender;
      return this;
    }

    /** Makes this node publish every tenant's events to another system, whoever wrote them. */
    public Builder eventSink(EventSink sink) {
      options.eventSink = sink;
      return this;
    }

    /**
     * How many keys and records one question may read from the store. Past that a list gives a
     * short page, and a count is refused as {@code overloaded}. The default, a million, counts any
     * condition over 250,000 taggings.
     */
    public Builder workBudget(long keysAndRecords) {
      if (keysAndRecords < 1) {
        throw Code.INVALID_REQUEST.refusal(
            "the work budget cannot be %d; use 1 or more", keysAndRecords);
      }
      options.workBudget = keysAndRecords;
      return this;
    }

    /**
     * How much heap the indexes of all tenants may hold: a quarter of it by default, and 0 for no
     * index.
     */
    public Builder indexMemory(long bytes) {
      if (bytes < 0) {
        throw Code.INVALID_REQUEST.refusal(
            "the index memory cannot be %d; use 0 to turn the index off", bytes);
      }
      options.indexBytes = bytes;
      return this;
    }

    /**
     * How much heap all work in progress may hold: reads, commits and background work. It is 40% by
     * default. Past it, work waits briefly or is refused as {@code overloaded}.
     */
    public Builder workMemory(long bytes) {
      if (bytes < MemoryBudget.LEAST_BYTES) {
        throw Code.INVALID_REQUEST.refusal(
            "the work memory cannot be %d; use %d or more", bytes, MemoryBudget.LEAST_BYTES);
      }
      options.workBytes = bytes;
      return this;
    }

    public Tagyard build() {
      return new Tagyard(new Engine(store, options));
    }
  }
}
