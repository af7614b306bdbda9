package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Stopwatch;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * The entry point to a node's in-memory indexes. An index answers a question only once it has
 * caught up with the head that the question read. An empty result means that no index is available,
 * and the caller must use the store.
 */
public final class Indexes {
  private static final int BUILDS_AT_ONCE = 4;

  /** More may run for questions that the store could not answer. */
  private static final int NEEDED_BUILDS_AT_ONCE = 32;

  /** A question stops waiting for an index that has made no step in this time. */
  private static final Duration MAX_STALL = Duration.ofSeconds(5);

  /** Below the time after which the server closes a silent connection. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(100);

  /**
   * A question waits for an index that is at most this many events behind; else it uses the store.
   */
  private static final int MAX_EVENTS_TO_AWAIT = 20_000;

  /** Replaying an event costs about as much as scanning this many taggings. */
  private static final int EVENT_COST = 4;

  /** An index may turn out to be invalid while a question waits, and so may its replacement. */
  private static final int TRIES = 3;

  /**
   * Statistics for monitoring.
   *
   * @param bytes an estimate of the heap that they hold
   * @param tenants how many have one, built or not
   * @param builds how many have been started
   */
  public record Stats(long bytes, long budget, int tenants, long builds) {}

  private final TagRepository repository;
  private final LogReader log;
  private final Activity activity;
  private final Scheduler scheduler;
  private final Workers workers;

  private final long budget;
  private final IndexCache cache;
  private final LocalCommits localCommits = new LocalCommits();
  private final AtomicInteger building = new AtomicInteger();
  private final AtomicLong builds = new AtomicLong();
  private volatile boolean awaited;

  /** With a budget of 0 bytes there is never an index. */
  public Indexes(
      TagRepository repository,
      LogReader log,
      NodeClock clock,
      Activity activity,
      Scheduler scheduler,
      Workers workers,
      long budget) {
    this.repository = repository;
    this.log = log;
    this.activity = activity;
    this.scheduler = scheduler;
    this.workers = workers;

    this.budget = budget;
    this.cache = new IndexCache(clock::now, budget);
  }

  /** Records a commit made by this node, so that its index can catch up without reading the log. */
  public void committed(Commit commit) {
    cache
        .peek(commit.tenant())
        .ifPresent(
            entry -> {
              localCommits.remember(commit);
              entry.notice(commit.next());
            });
  }

  /**
   * The head that the tenant has unless another node has written, if its index can answer for that
   * head without reading the store.
   */
  public Optional<Head> expectedHead(TenantId tenant) {
    return cache.peek(tenant).flatMap(IndexEntry::expectedHead);
  }

  /** Starts to build the tenant's index in the background, unless it has one or cannot. */
  public void prepare(TenantId tenant, Head head) {
    prepareAfter(tenant, head, completedFuture(null));
  }

  /**
   * As {@link #prepare}, but the build leaves the store alone until {@code turn} or a question
   * waits.
   */
  public void prepareAfter(TenantId tenant, Head head, CompletableFuture<Void> turn) {
    findOrBuild(tenant, head, BUILDS_AT_ONCE, turn);
  }

  public boolean isBuilding(TenantId tenant) {
    return cache.use(tenant).filter(entry -> !entry.isBuilt()).isPresent();
  }

  /** Asks the tenant's index if it has one that is built, and is at the head or near it. */
  public <T> CompletableFuture<Optional<T>> ifReady(
      TenantId tenant, Head head, Function<TenantIndex, T> question) {
    if (awaited) {
      return whenReady(tenant, head, question);
    }
    IndexEntry entry = current(tenant, head).filter(IndexEntry::isBuilt).orElse(null);
    if (entry == null) {
      return completedFuture(Optional.empty());
    }
    boolean near = entry.index().eventsBehind(head) <= MAX_EVENTS_TO_AWAIT;
    CompletableFuture<Boolean> reached = entry.awaitHead(head);
    return near ? ask(entry, reached, question) : completedFuture(Optional.empty());
  }

  /** Asks the tenant's index, waiting while its build or its catching up makes progress. */
  public <T> CompletableFuture<Optional<T>> whenReady(
      TenantId tenant, Head head, Function<TenantIndex, T> question) {
    return whenReady(tenant, head, entry -> entry.awaitHead(head), question);
  }

  /** As {@link #whenReady}, for a question that needs to know when taggings were applied. */
  public <T> CompletableFuture<Optional<T>> whenTimed(
      TenantId tenant, Head head, Function<TenantIndex, T> question) {
    return whenReady(
        tenant,
        head,
        entry -> entry.awaitTimes(head, new TimeLoad(repository, workers, tenant, entry.index())),
        question);
  }

  private <T> CompletableFuture<Optional<T>> whenReady(
      TenantId tenant,
      Head head,
      Function<IndexEntry, CompletableFuture<Boolean>> readiness,
      Function<TenantIndex, T> question) {
    var waited = scheduler.startStopwatch();
    var tries = new AtomicInteger();
    var gaveUp = new AtomicBoolean();
    return Futures.<Optional<T>>iterate(
        Optional.empty(),
        answer -> answer.isPresent() || tries.getAndIncrement() == TRIES || gaveUp.get(),
        none ->
            findOrBuild(tenant, head, NEEDED_BUILDS_AT_ONCE, completedFuture(null))
                .map(
                    entry ->
                        ask(
                            entry,
                            awaitProgress(entry, readiness.apply(entry), waited, gaveUp),
                            question))
                .orElseGet(() -> completedFuture(Optional.empty())));
  }

  /** Why a question found no index to ask, for a message. */
  public String whyNotReady(TenantId tenant) {
    return budget == 0
        ? "the index is turned off"
        : cache.whyBlocked(tenant).orElse("the index is not built yet, so try again shortly");
  }

  /** The same, for {@link #whenTimed}. */
  public String whyNotTimed(TenantId tenant) {
    return cache.peek(tenant).filter(IndexEntry::isBuilt).isPresent()
        ? "the index could not load the applied times, which must fit in its memory budget of "
            + budget
            + " bytes"
        : whyNotReady(tenant);
  }

  /** From now on every question waits for the index, however long that takes. For tests. */
  public void awaitBuilds() {
    awaited = true;
  }

  public void evict(TenantId tenant) {
    cache.evict(tenant);
  }

  public void evictAll() {
    cache.evictAll();
  }

  /** Frees the indexes that no question has used for half an hour. */
  public void evictIdle() {
    cache.evictIdle();
  }

  public Stats stats() {
    return new Stats(cache.bytes(), budget, cache.size(), builds.get());
  }

  private <T> CompletableFuture<Optional<T>> ask(
      IndexEntry entry, CompletableFuture<Boolean> reached, Function<TenantIndex, T> question) {
    return reached.thenApplyAsync(
        ready -> ready ? Optional.of(entry.index().read(question)) : Optional.empty(),
        workers::runOnWorker);
  }

  /** Waits for the index to be ready. If that stalls or takes too long, it sets {@code gaveUp}. */
  private CompletableFuture<Boolean> awaitProgress(
      IndexEntry entry,
      CompletableFuture<Boolean> reached,
      Stopwatch waited,
      AtomicBoolean gaveUp) {
    if (awaited) {
      return reached;
    }
    return Futures.until(
            () -> {
              long before = entry.index().progress();
              return scheduler
                  .waitAtMost(reached, MAX_STALL)
                  .thenApply(
                      unused -> {
                        if (entry.index().progress() == before || waited.passed(MAX_WAIT)) {
                          gaveUp.set(reached.complete(false));
                        }
                        return reached.isDone();
                      });
            })
        .thenCompose(done -> reached);
  }

  /** The tenant's index. Evicts it instead if the tenant is gone or a rebuild would be faster. */
  private Optional<IndexEntry> current(TenantId tenant, Head head) {
    Optional<IndexEntry> entry = cache.use(tenant);
    if (entry.isPresent() && (!isIndexable(head) || isTooFarBehind(entry.get(), head))) {
      cache.remove(entry.get());
      return Optional.empty();
    }
    return entry;
  }

  private Optional<IndexEntry> findOrBuild(
      TenantId tenant, Head head, int mostBuilds, CompletableFuture<Void> turn) {
    return current(tenant, head)
        .or(
            () ->
                mayBuild(tenant, head) ? build(tenant, head, mostBuilds, turn) : Optional.empty());
  }

  private boolean mayBuild(TenantId tenant, Head head) {
    return budget > 0
        && !tenant.isSystem()
        && isIndexable(head)
        && cache.whyBlocked(tenant).isEmpty();
  }

  private Optional<IndexEntry> build(
      TenantId tenant, Head head, int mostBuilds, CompletableFuture<Void> turn) {
    var entry = new IndexEntry(log, workers, tenant, cache, localCommits);
    boolean mayStart = building.incrementAndGet() <= mostBuilds || awaited;
    if (!mayStart || !cache.add(entry)) {
      building.decrementAndGet();
      return cache.use(tenant);
    }
    builds.incrementAndGet();
    var build = new IndexBuild(repository, activity, scheduler, workers, tenant, entry.index());
    entry.build(build, head, turn).whenComplete((done, failure) -> building.decrementAndGet());
    return Optional.of(entry);
  }

  private static boolean isIndexable(Head head) {
    return !head.isEmpty() && head.phase() == Head.Phase.OPEN;
  }

  private static boolean isTooFarBehind(IndexEntry entry, Head head) {
    LiveIndex index = entry.index();
    return entry.isBuilt()
        && index.eventsBehind(head) > Math.max(MAX_EVENTS_TO_AWAIT, index.size() / EVENT_COST);
  }
}
