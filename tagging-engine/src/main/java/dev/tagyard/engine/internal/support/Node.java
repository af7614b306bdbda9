package dev.tagyard.engine.internal.support;

import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.support.async.Workers;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;

/** The shared parts of one running engine. */
public record Node(
    Store store,
    NodeClock clock,
    Ids ids,
    Workers workers,
    Workers ruleWorkers,
    Scheduler scheduler,
    MemoryBudget memory,
    BulkReads bulk,
    DocumentStore documents,
    DueHints hints) {
  public TagRepository repository() {
    return store.repository();
  }

  public EventPublisher events() {
    return store.events();
  }

  public Pace pace() {
    return store.pace();
  }
}
