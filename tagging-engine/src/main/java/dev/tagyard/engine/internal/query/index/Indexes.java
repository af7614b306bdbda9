package dev.tagyard.engine.internal.query.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * A node's indexes. One answers only once it has reached the head that the question saw. An empty
 * answer means that there is none to ask, and that the store must be.
 */
public final class Indexes {
  private static final int BUILDS_AT_ONCE = 4;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** A question waits for this many events to be replayed, and goes to the store past that. */
  private static final int NEAR_EVENTS = 20_000;

  /** Replaying an event costs about as much as scanning this many taggings. */
  private static final int EVENT_COST = 4;

  /** An index may find that it has lost the log, and so may the one that replaces it. */
  private static final int TRIES = 3;

  /**
   * The indexes in numbers.
   *
   * @param bytes an estimate of the heap that they hold
   * @param tenants how many have one, built or not
   * @param builds how many have been started
   */
  public record Stats(long bytes, long budget, int tenants, long builds) {}

  private final TagRepository repository;
  private final LogReader log;
  private final Scheduler scheduler;
  private final Workers workers;

  private final long budget;
  private final Residents residents;
  private final OwnCommits ownCommits = new OwnCommits();
  private final AtomicInteger building = new AtomicInteger();
  private final AtomicLong builds = new AtomicLong();
  private volatile boolean awaited;

  /** With a budget of 0 bytes there is never an index. */
  public Indexes(
      TagRepository repository,
      LogReader log,
      NodeClock clock,
      Scheduler scheduler,
      Workers workers,
      long budget) {
    this.repository = repository;
    this.log = log;
    this.scheduler = scheduler;
    this.workers = workers;

    this.budget = budget;
    this.residents = new Residents(clock::now, budget);
  }

  /** Hears of a commit of this node's. */
  public void committed(Commit commit) {
    if (residents.has(commit.tenant())) {
      ownCommits.remember(commit);
    }
  }

  /** Starts to build the tenant's index in the background, unless it has one or cannot. */
  public void prepare(TenantId tenant, Head head) {
    residentFor(tenant, head);
  }

  public boolean isBuilding(TenantId tenant) {
    return residents.use(tenant).filter(resident -> !resident.isBuilt()).isPresent();
  }

  /** Asks the tenant's index if it has one that is built, and is at the head or near it. */
  public <T> CompletableFuture<Optional<T>> ifReady(
      TenantId tenant, Head head, Function<TenantIndex, T> question) {
    if (awaited) {
      return whenReady(tenant, head, question);
    }
    Resident resident = current(tenant, head).filter(Resident::isBuilt).orElse(null);
    if (resident == null) {
      return completedFuture(Optional.empty());
    }
    boolean near = resident.replica().eventsBehind(head) <= NEAR_EVENTS;
    CompletableFuture<Boolean> reached = resident.reach(head);
    return near ? ask(resident, reached, question) : completedFuture(Optional.empty());
  }

  /** Asks the tenant's index, waiting a few seconds for it to be built or to catch up. */
  public <T> CompletableFuture<Optional<T>> whenReady(
      TenantId tenant, Head head, Function<TenantIndex, T> question) {
    var waited = scheduler.startStopwatch();
    var tries = new AtomicInteger();
    return Futures.<Optional<T>>iterate(
        Optional.empty(),
        answer ->
            answer.isPresent()
                || tries.getAndIncrement() == TRIES
                || (!awaited && waited.passed(PATIENCE)),
        none ->
            residentFor(tenant, head)
                .map(resident -> ask(resident, patiently(resident.reach(head)), question))
                .orElseGet(() -> completedFuture(Optional.empty())));
  }

  /** Why a question found no index to ask, for a message. */
  public String whyNotReady(TenantId tenant) {
    return budget == 0
        ? "the index is turned off"
        : residents.whyBarred(tenant).orElse("the index is not built yet, so try again shortly");
  }

  /** From now on every question waits for the index, however long that takes. For tests. */
  public void awaitBuilds() {
    awaited = true;
  }

  public void evict(TenantId tenant) {
    residents.evict(tenant);
  }

  public void evictAll() {
    residents.evictAll();
  }

  /** Frees the indexes that no question has used for half an hour. */
  public void evictIdle() {
    residents.evictIdle();
  }

  public Stats stats() {
    return new Stats(residents.bytes(), budget, residents.size(), builds.get());
  }

  private <T> CompletableFuture<Optional<T>> ask(
      Resident resident, CompletableFuture<Boolean> reached, Function<TenantIndex, T> question) {
    return reached.thenApplyAsync(
        ready -> ready ? Optional.of(resident.replica().read(question)) : Optional.empty(),
        workers::runOnWorker);
  }

  private CompletableFuture<Boolean> patiently(CompletableFuture<Boolean> reached) {
    return awaited ? reached : scheduler.timeout(reached, PATIENCE, false);
  }

  /** The tenant's index, unless it is of no more use. */
  private Optional<Resident> current(TenantId tenant, Head head) {
    Optional<Resident> resident = residents.use(tenant);
    if (resident.isPresent() && (!isIndexable(head) || isTooFarBehind(resident.get(), head))) {
      residents.remove(resident.get());
      return Optional.empty();
    }
    return resident;
  }

  private Optional<Resident> residentFor(TenantId tenant, Head head) {
    return current(tenant, head)
        .or(() -> mayBuild(tenant, head) ? build(tenant, head) : Optional.empty());
  }

  private boolean mayBuild(TenantId tenant, Head head) {
    return budget > 0
        && !tenant.isSystem()
        && isIndexable(head)
        && residents.whyBarred(tenant).isEmpty();
  }

  private Optional<Resident> build(TenantId tenant, Head head) {
    var resident = new Resident(repository, log, workers, tenant, residents, ownCommits);
    boolean mayStart = building.incrementAndGet() <= BUILDS_AT_ONCE || awaited;
    if (!mayStart || !residents.add(resident)) {
      building.decrementAndGet();
      return residents.use(tenant);
    }
    builds.incrementAndGet();
    resident.build(head).whenComplete((done, failure) -> building.decrementAndGet());
    return Optional.of(resident);
  }

  private static boolean isIndexable(Head head) {
    return !head.isEmpty() && head.phase() == Head.Phase.OPEN;
  }

  private static boolean isTooFarBehind(Resident resident, Head head) {
    Replica replica = resident.replica();
    return resident.isBuilt()
        && replica.eventsBehind(head) > Math.max(NEAR_EVENTS, replica.size() / EVENT_COST);
  }
}
