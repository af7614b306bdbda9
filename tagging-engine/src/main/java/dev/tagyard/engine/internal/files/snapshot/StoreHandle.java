package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.Ids;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.EventPublisher;
import dev.tagyard.port.Pace;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;

/**
 * A store as backups, copies, exports and checks use it: directly, without the writer or the
 * caches. A copy has two, its source and its target.
 */
public record StoreHandle(
    Store store,
    BulkReads bulk,
    LogReader log,
    MemoryBudget memory,
    NodeClock clock,
    Ticker ticker,
    Ids ids) {
  public TagRepository repository() {
    return store.repository();
  }

  public EventPublisher events() {
    return store.events();
  }

  public Pace pace() {
    return store.pace();
  }

  public DueHints hints() {
    return new DueHints(repository(), ids);
  }
}
