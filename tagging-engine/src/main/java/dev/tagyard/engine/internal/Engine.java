package dev.tagyard.engine.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.internal.background.JobKinds;
import dev.tagyard.engine.internal.background.JobRunner;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.background.StartUpSweep;
import dev.tagyard.engine.internal.background.TaskPoller;
import dev.tagyard.engine.internal.background.erasure.EraseTenant;
import dev.tagyard.engine.internal.background.erasure.ErasureSteps;
import dev.tagyard.engine.internal.background.erasure.Erasures;
import dev.tagyard.engine.internal.background.erasure.LogRedactor;
import dev.tagyard.engine.internal.background.retention.HistoryUpkeep;
import dev.tagyard.engine.internal.background.retention.ReceiptSweep;
import dev.tagyard.engine.internal.background.retention.RetentionTask;
import dev.tagyard.engine.internal.background.undo.Undos;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.feed.Feed;
import dev.tagyard.engine.internal.feed.LogWatchers;
import dev.tagyard.engine.internal.feed.delivery.Deliveries;
import dev.tagyard.engine.internal.feed.delivery.DeliveryHints;
import dev.tagyard.engine.internal.feed.delivery.SinkRegistry;
import dev.tagyard.engine.internal.feed.delivery.StoredDeliveryState;
import dev.tagyard.engine.internal.feed.delivery.Transports;
import dev.tagyard.engine.internal.feed.delivery.WebhookRegistry;
import dev.tagyard.engine.internal.files.csv.Imports;
import dev.tagyard.engine.internal.files.dryrun.DryRuns;
import dev.tagyard.engine.internal.files.snapshot.StoreHandle;
import dev.tagyard.engine.internal.query.PastQuestions;
import dev.tagyard.engine.internal.query.Questions;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.support.Activity;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.SerialExecutor;
import dev.tagyard.engine.internal.support.async.SystemScheduler;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.log.HistoryReader;
import dev.tagyard.engine.internal.support.log.HistoryWalk;
import dev.tagyard.engine.internal.support.log.LogFloor;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.engine.internal.write.BatchPlanner;
import dev.tagyard.engine.internal.write.CommitListeners;
import dev.tagyard.engine.internal.write.CommitStore;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.Loader;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.ClockCorrection;
import dev.tagyard.engine.internal.write.settle.DueTransitions;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.Optional;

/** Creates the parts of one running engine and wires them together, package by package. */
public final class Engine implements AutoCloseable {
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

  private static final int MIN_THREADS = 8;

  /** Rules may run for long. With many threads, no tenant's rules make another wait for one. */
  private static final int RULE_THREADS = 64;

  private final Store store;
  private final Options options;
  private final Scheduler scheduler;
  private final StoreHandle storeHandle;
  private final Imports imports;
  private final Activity activity;
  private final Catalogs catalogs;
  private final Writer writer;
  private final TaskPoller poller;
  private final SettledReads reads;
  private final EntityWrites entityWrites;
  private final Jobs jobs;
  private final Undos undos;
  private final Erasures erasures;
  private final Indexes indexes;
  private final Questions questions;
  private final PastQuestions past;
  private final Feed feed;
  private final WebhookRegistry webhooks;
  private final Optional<Deliveries> deliveries;
  private final SerialExecutor<TenantId> conditionTrials;

  public Engine(Store store, Options options) {
    this.store = store;
    this.options = options;

    // support
    TagRepository repository = store.repository();
    var workers =
        new Workers(Math.max(MIN_THREADS, 2 * Runtime.getRuntime().availableProcessors()));
    var ruleWorkers = new Workers(RULE_THREADS);
    this.scheduler = new SystemScheduler(workers);
    this.activity = new Activity(scheduler);
    var clock =
        new NodeClock(
            options.clock,
            scheduler,
            options.clockTrusted ? () -> completedFuture(Optional.empty()) : store::time);
    var ids = new Ids(options.clock);
    var memory = new MemoryBudget(options.workBytes, workers, scheduler);
    var bulk = new BulkReads(store, memory);
    var documents = new DocumentStore(repository, ids);
    var hints = new DueHints(repository, ids);
    var log = new LogReader(store.events(), bulk, documents);

    // catalog
    this.catalogs = new Catalogs(repository, documents, workers, scheduler, options.defaultPolicy);
    this.conditionTrials = new SerialExecutor<>(ruleWorkers);

    // write
    var sources = new Loader.Sources(repository, bulk, documents);
    var planner = new BatchPlanner(sources, memory, catalogs, clock, ids, workers, ruleWorkers);
    var commits = new CommitStore.OnPorts(repository, hints, log);
    this.writer =
        new Writer(
            commits,
            planner,
            catalogs,
            clock,
            ids,
            scheduler,
            workers,
            store.pace().commitBudget());
    this.entityWrites = new EntityWrites(writer);
    var transitions = new DueTransitions(repository, clock, scheduler, writer);
    var correction = new ClockCorrection(repository, hints, clock, writer);
    this.reads =
        new SettledReads(
            repository,
            bulk,
            memory,
            clock,
            scheduler,
            workers,
            catalogs,
            writer,
            transitions,
            correction);

    // background, where retention asks how far the feed's sinks have got
    var routes =
        new StoredDeliveryState(repository, documents, hints, log, clock, catalogs, reads, writer);
    this.poller = new TaskPoller(repository, clock, scheduler, workers, store.pace().duePoll());
    var histories = new HistoryUpkeep(store, log, hints, clock, scheduler, writer);
    var retention =
        new RetentionTask(
            log,
            new LogFloor(store.events(), documents),
            histories,
            new ReceiptSweep(repository, writer, scheduler),
            documents,
            clock,
            routes::publishedThrough,
            options.retention);

    // feed
    var watchers = new LogWatchers(store, scheduler, workers, log);
    this.feed =
        new Feed(
            log,
            new HistoryReader(repository, bulk, log),
            memory,
            scheduler,
            workers,
            reads,
            watchers);
    this.webhooks = new WebhookRegistry(routes, log, ids, reads, writer, options.webhookSender);
    var transports = new Transports(options.webhookSender, options.eventSink);
    this.deliveries =
        options.background && !transports.isEmpty()
            ? Optional.of(
                new Deliveries(routes, transports, memory, clock::now, scheduler, workers))
            : Optional.empty();

    // query and files
    this.indexes =
        new Indexes(repository, log, clock, activity, scheduler, workers, options.indexBytes);
    this.questions =
        new Questions(
            repository,
            bulk,
            documents,
            clock,
            memory,
            workers,
            reads,
            indexes,
            options.workBudget);
    this.jobs = new Jobs(repository, documents, writer, poller, questions::entities);
    this.undos = new Undos(repository, documents, log, writer, workers, jobs);
    this.erasures = new Erasures(writer, jobs);
    var redactor = new LogRedactor(store, bulk, log, writer, workers);
    var erasure =
        new ErasureSteps(repository, documents, clock, writer, routes::havePassed, redactor);
    var eraseTenant = new EraseTenant(repository, clock, scheduler);
    var kinds =
        new JobKinds(
            repository,
            scheduler,
            writer,
            questions::entities,
            undos.steps(),
            erasure,
            eraseTenant);
    poller.register(BackgroundTask.ERASE, eraseTenant);
    poller.register(
        BackgroundTask.JOBS, new JobRunner(documents, clock, scheduler, writer, kinds::stepsOf));
    this.past =
        new PastQuestions(
            new HistoryWalk.Sources(repository, bulk, log), reads, memory, clock, workers);
    this.storeHandle = new StoreHandle(store, bulk, log, memory, clock, scheduler, ids);
    var dryRuns = new DryRuns(storeHandle, catalogs, scheduler, workers, ruleWorkers);
    this.imports = new Imports(storeHandle, writer, dryRuns, activity, scheduler);

    listenToCommits(retention, watchers);
    startBackground(transitions, correction, retention, histories);
  }

  private void listenToCommits(RetentionTask retention, LogWatchers watchers) {
    CommitListeners listeners = writer.listeners();
    listeners.onBeforeCommit(retention::markFirstCommit);
    listeners.onBeforeCommit(new DeliveryHints()::beforeCommit);
    listeners.onCommit(commit -> watchers.wake(commit.tenant()));
    deliveries.ifPresent(running -> listeners.onCommit(running::onCommit));
    listeners.onCommit(indexes::committed);
  }

  private void startBackground(
      DueTransitions transitions,
      ClockCorrection correction,
      RetentionTask retention,
      HistoryUpkeep histories) {
    var sweep =
        new StartUpSweep(
            repository(),
            clock(),
            (tenant, head) -> {
              correction.notice(tenant, head);
              return histories.notice(tenant, head);
            });
    poller.register(BackgroundTask.TRANSITIONS, transitions);
    poller.register(BackgroundTask.CLOCK, correction);
    poller.register(BackgroundTask.TRIM, retention);
    poller.register(BackgroundTask.HISTORY, histories);
    deliveries.ifPresent(running -> poller.register(BackgroundTask.DELIVERY, running));
    deliveries.ifPresent(running -> poller.onPoll(running::refreshSinkLag));
    poller.onPoll(new SinkRegistry(options.eventSink, catalogs, writer, clock())::update);
    poller.onPoll(sweep::runOnce);
    poller.onPoll(correction::watchClock);
    poller.onPoll(catalogs::keepWarm);
    poller.onPoll(indexes::evictIdle);
    if (options.background) {
      poller.start();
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
    return storeHandle.clock();
  }

  public MemoryBudget memory() {
    return storeHandle.memory();
  }

  public Activity activity() {
    return activity;
  }

  public Imports imports() {
    return imports;
  }

  public Catalogs catalogs() {
    return catalogs;
  }

  public Writer writer() {
    return writer;
  }

  public TaskPoller poller() {
    return poller;
  }

  public SettledReads reads() {
    return reads;
  }

  public EntityWrites entityWrites() {
    return entityWrites;
  }

  public Feed feed() {
    return feed;
  }

  public WebhookRegistry webhooks() {
    return webhooks;
  }

  public EventSink.Lag sinkLag() {
    return deliveries.map(Deliveries::sinkLag).orElse(new EventSink.Lag(0, Duration.ZERO, 0));
  }

  public Indexes indexes() {
    return indexes;
  }

  public Questions questions() {
    return questions;
  }

  public PastQuestions past() {
    return past;
  }

  public Jobs jobs() {
    return jobs;
  }

  public Undos undos() {
    return undos;
  }

  public Erasures erasures() {
    return erasures;
  }

  /** Checks and previews conditions one at a time per tenant, so that slow ones use one thread. */
  public SerialExecutor<TenantId> conditionTrials() {
    return conditionTrials;
  }

  @Override
  public void close() {
    poller.stop();
    indexes.evictAll();
    feed.close();
    deliveries.ifPresent(Deliveries::close);
    scheduler.waitAtMost(writer.drain(), DRAIN_LIMIT).join();
    store.close();
  }
}
