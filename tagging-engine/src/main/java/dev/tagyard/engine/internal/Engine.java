package dev.tagyard.engine.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.background.TaskPoller;
import dev.tagyard.engine.internal.background.job.Jobs;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.feed.Feed;
import dev.tagyard.engine.internal.feed.webhook.WebhookRegistry;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.query.Questions;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.SerialExecutor;
import dev.tagyard.engine.internal.support.async.SystemScheduler;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.ClockCorrection;
import dev.tagyard.engine.internal.write.settle.DueTransitions;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The parts of one running engine, wired together. */
public final class Engine implements AutoCloseable {
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

  private final Store store;
  private final Options options;
  private final Node node;
  private final StoreHandle storeHandle;
  private final Catalogs catalogs;
  private final Writer writer;
  private final TaskPoller scheduler;
  private final SettledReads reads;
  private final EntityWrites entityWrites;
  private final Jobs jobs;
  private final Indexes indexes;
  private final Questions questions;
  private final Events events;
  private final SerialExecutor<TenantId> conditionTrials;

  public Engine(Store store, Options options) {
    this.store = store;
    this.options = options;
    var workers = new Workers(Math.max(8, 2 * Runtime.getRuntime().availableProcessors()));
    var timers = new SystemScheduler(workers);
    var clock =
        new NodeClock(
            options.clock,
            timers,
            options.clockTrusted ? () -> completedFuture(Optional.empty()) : store::time);
    var ids = new Ids(options.clock);
    var memory = new MemoryBudget(options.workBytes, workers, timers);
    var bulk = new BulkReads(store, memory);
    var documents = new DocumentStore(store.repository(), ids);
    var log = new LogReader(store.events(), bulk, documents);
    this.node =
        new Node(
            store,
            clock,
            ids,
            workers,
            new Workers(64),
            timers,
            memory,
            bulk,
            documents,
            new DueHints(store.repository(), ids));
    this.storeHandle = new StoreHandle(store, bulk, log, memory, clock, timers, ids);
    this.catalogs = new Catalogs(node, options.defaultPolicy);
    this.writer = new Writer(node, catalogs);
    this.scheduler = new TaskPoller(node);
    var settling = new DueTransitions(node, writer);
    var correction = new ClockCorrection(node, writer);
    this.reads = new SettledReads(node, catalogs, writer, settling, correction);
    this.indexes = new Indexes(store.repository(), log, clock, timers, workers, options.indexBytes);
    this.questions =
        new Questions(
            store.repository(),
            bulk,
            documents,
            clock,
            memory,
            workers,
            reads,
            indexes,
            options.workBudget);
    this.entityWrites = new EntityWrites(writer);
    this.jobs = new Jobs(node, writer, scheduler);
    this.conditionTrials = new SerialExecutor<>(node.ruleWorkers());

    this.events = new Events(node, catalogs, reads, writer, scheduler, options);
    writer.observers().onCommit(indexes::committed);
    scheduler.register(BackgroundTask.TRANSITIONS, settling);

    scheduler.register(BackgroundTask.CLOCK, correction);
    scheduler.onPoll(correction::watchClock);
    scheduler.onPoll(catalogs::keepWarm);
    scheduler.onPoll(indexes::evictIdle);
    if (options.background) {
      scheduler.start();
    }
  }

  public TenantPolicy defaultPolicy() {
    return options.defaultPolicy;
  }

  public StoreHandle storeHandle() {
    return storeHandle;
  }

  public TagRepository repository() {
    return store.repository();
  }

  public NodeClock clock() {
    return node.clock();
  }

  public MemoryBudget memory() {
    return node.memory();
  }

  public Catalogs catalogs() {
    return catalogs;
  }

  public Writer writer() {
    return writer;
  }

  public TaskPoller scheduler() {
    return scheduler;
  }

  public SettledReads reads() {
    return reads;
  }

  public EntityWrites entityWrites() {
    return entityWrites;
  }

  public Feed feed() {
    return events.feed();
  }

  public WebhookRegistry webhooks() {
    return events.webhooks();
  }

  public Indexes indexes() {
    return indexes;
  }

  public Questions questions() {
    return questions;
  }

  public Jobs jobs() {
    return jobs;
  }

  /** Where conditions are checked and previewed, so that a tenant's costly ones hold one worker. */
  public SerialExecutor<TenantId> conditionTrials() {
    return conditionTrials;
  }

  @Override
  public void close() {
    scheduler.stop();
    indexes.evictAll();
    events.close();
    writer.drain().completeOnTimeout(null, DRAIN_LIMIT.toMillis(), TimeUnit.MILLISECONDS).join();
    store.close();
  }
}
