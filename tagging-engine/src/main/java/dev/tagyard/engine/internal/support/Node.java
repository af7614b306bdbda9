package dev.tagyard.engine.internal.support;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.async.Loops;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Head;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import io.azam.ulidj.MonotonicULID;
import io.azam.ulidj.ULID;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One running engine's store, clock, ids and threads. */
public final class Node {
  private static final int MIN_THREADS = 8;
  private static final int RULE_THREADS = 64;
  private static final int TENANTS_AT_ONCE = 16;

  private final Store store;
  private final ClockCheck clock;
  private final MonotonicULID ulids;
  private final Executor workers;
  private final Executor ruleWorkers;
  private final MemoryBudget memory;
  private final BulkReads bulk;

  public Node(Store store, Clock clock, boolean trusted, long workBytes) {
    this.store = store;
    this.clock =
        new ClockCheck(
            clock,
            System::nanoTime,
            trusted ? () -> completedFuture(Optional.empty()) : store::time);
    this.ulids = new MonotonicULID(clock, new SecureRandom());
    this.workers = pool(Math.max(MIN_THREADS, 2 * Runtime.getRuntime().availableProcessors()));
    this.ruleWorkers = pool(RULE_THREADS);
    this.memory = new MemoryBudget(workBytes, workers);
    this.bulk = new BulkReads(store, memory);
  }

  /** Its threads end when idle and are never shut down, so no future is stranded by closing. */
  private static Executor pool(int threads) {
    var pool =
        new ThreadPoolExecutor(
            threads, threads, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Worker::new);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  public TagRepository repository() {
    return store.repository();
  }

  public EventPublisher events() {
    return store.events();
  }

  public Pace pace() {
    return store.pace();
  }

  public MemoryBudget memory() {
    return memory;
  }

  public BulkReads bulk() {
    return bulk;
  }

  public ClockCheck clock() {
    return clock;
  }

  /** This node's time. */
  public Instant now() {
    return clock.now();
  }

  /** A tenant's time. It runs backwards only when a clock that was far ahead is corrected. */
  public Instant now(Head head) {
    Instant now = now();
    return ClockCheck.isFarAhead(head.time(), now) ? now : Times.later(now, head.time());
  }

  /** Visits every tenant of the store, the system too, a few at a time. */
  public CompletableFuture<Void> forEachTenant(Function<TenantId, CompletableFuture<Void>> visit) {
    var after = new AtomicReference<@Nullable TenantId>();
    return Loops.until(
        () ->
            repository()
                .tenants(after.get(), TENANTS_AT_ONCE)
                .thenCompose(
                    tenants -> {
                      tenants.forEach(after::set);
                      return Loops.all(tenants.stream().map(visit).toList());
                    })
                .thenApply(visited -> visited.size() < TENANTS_AT_ONCE));
  }

  /** A new ULID, dated by this node's clock. */
  public String newId() {
    return ulids.generate();
  }

  /** When a ULID was made. */
  public static Instant timeOf(String ulid) {
    return Instant.ofEpochMilli(ULID.getTimestamp(ulid));
  }

  /** For work that needs the processor, and never blocks. */
  public Executor workers() {
    return workers;
  }

  /**
   * For work that runs a tenant's rules, which may take long. There are many, so that the system
   * shares the processor among tenants and none waits for a thread.
   */
  public Executor ruleWorkers() {
    return ruleWorkers;
  }

  /** Runs {@code work} at once if this thread is a worker, since a change of thread is costly. */
  public void runOnWorker(Runnable work) {
    if (Thread.currentThread() instanceof Worker) {
      work.run();
    } else {
      workers.execute(work);
    }
  }

  /** Completes on a worker, after a pause in real time. */
  public CompletableFuture<Void> pause(Duration span) {
    return CompletableFuture.runAsync(
        () -> {}, CompletableFuture.delayedExecutor(span.toNanos(), TimeUnit.NANOSECONDS, workers));
  }

  /** Reads a range to its end, a page at a time, for as long as {@code more} answers true. */
  public CompletableFuture<Void> walk(TenantId tenant, Range range, Predicate<List<ScanKey>> more) {
    return walkAsync(tenant, range, keys -> completedFuture(more.test(keys)));
  }

  /** As {@link #walk}, but reads each page only once the one before has been dealt with. */
  public CompletableFuture<Void> walkAsync(
      TenantId tenant, Range range, Function<List<ScanKey>, CompletableFuture<Boolean>> more) {
    var rest = new AtomicReference<>(range);
    return Loops.until(
        () ->
            repository()
                .scan(tenant, requireNonNull(rest.get()))
                .thenCompose(
                    keys -> {
                      boolean last = keys.size() < range.limit();
                      if (!last) {
                        rest.set(range.after(keys.get(keys.size() - 1)));
                      }
                      return more.apply(keys).thenApply(wanted -> last || !wanted);
                    }));
  }

  /** Every key of a range that is known to be small. */
  public CompletableFuture<List<ScanKey>> scanAll(TenantId tenant, Range range) {
    List<ScanKey> all = new ArrayList<>();
    return walk(tenant, range, all::addAll).thenApply(unused -> all);
  }

  private static final class Worker extends Thread {
    Worker(Runnable work) {
      super(work, "tagyard-worker");
      setDaemon(true);
    }
  }
}
