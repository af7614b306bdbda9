package dev.tagyard.engine.internal;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.engine.internal.background.Scheduler;
import dev.tagyard.engine.internal.background.job.Jobs;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.feed.Feed;
import dev.tagyard.engine.internal.feed.webhook.Registry;
import dev.tagyard.engine.internal.query.Questions;
import dev.tagyard.engine.internal.query.index.Indexes;
import dev.tagyard.engine.internal.support.Chore;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.OneAtATime;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.engine.internal.write.settle.ClockCorrection;
import dev.tagyard.engine.internal.write.settle.DueTransitions;
import dev.tagyard.engine.internal.write.settle.SettledReads;
import dev.tagyard.port.Store;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The parts of one running engine, wired together. */
public final class Engine implements AutoCloseable {
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

  private final Store store;
  private final Options options;
  private final Node node;
  private final Catalogs catalogs;
  private final Writer writer;
  private final Scheduler scheduler;
  private final SettledReads reads;
  private final EntityWrites entityWrites;
  private final Jobs jobs;
  private final Indexes indexes;
  private final Questions questions;
  private final Events events;
  private final OneAtATime<TenantId> conditionTrials;

  public Engine(Store store, Options options) {
    this.store = store;
    this.options = options;
    this.node = new Node(store, options.clock, options.clockTrusted, options.workBytes);
    this.catalogs = new Catalogs(node, options.defaultPolicy);
    this.writer = new Writer(node, catalogs);
    this.scheduler = new Scheduler(node);
    var settling = new DueTransitions(node, writer);
    var correction = new ClockCorrection(node, writer);
    this.reads = new SettledReads(node, catalogs, writer, settling, correction);
    this.indexes = new Indexes(node, options.indexBytes);
    this.questions = new Questions(node, reads, indexes, options.workBudget);
    this.entityWrites = new EntityWrites(writer);
    this.jobs = new Jobs(node, writer, scheduler);
    this.conditionTrials = new OneAtATime<>(node.ruleWorkers());

    this.events = new Events(node, catalogs, reads, writer, scheduler, options);
    writer.observers().onCommit(indexes::committed);
    scheduler.register(Chore.TRANSITIONS, settling);

    scheduler.register(Chore.CLOCK, correction);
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

  public Node node() {
    return node;
  }

  public Catalogs catalogs() {
    return catalogs;
  }

  public Writer writer() {
    return writer;
  }

  public Scheduler scheduler() {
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

  public Registry webhooks() {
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
  public OneAtATime<TenantId> conditionTrials() {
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
