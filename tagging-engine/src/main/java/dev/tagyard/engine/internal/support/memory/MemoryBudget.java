package dev.tagyard.engine.internal.support.memory;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.support.async.Scheduler;
import java.util.concurrent.Executor;

/**
 * The bytes that a node's work in progress may hold: requests, their replies, commits and
 * deliveries. Each piece of work counts what it holds in a {@link Reservation}.
 */
public final class MemoryBudget {
  public static final long LEAST_BYTES = 4 * 1024 * 1024;

  /** This fraction of the budget is for store replies that have yet to arrive. */
  private static final int STORE_READ_PARTS = 6;

  /** A tenant has a share for each, so its readers cannot starve its writes, nor the reverse. */
  public enum Use {
    REQUESTS,
    COMMITS,
    DELIVERIES
  }

  private record Owner(TenantId tenant, Use use) {}

  private final MemoryPool work;

  /** A separate pool, since work waits for it while holding memory from the other. */
  private final MemoryPool storeReads;

  /** Work that had to wait for memory continues on {@code executor}. */
  public MemoryBudget(long bytes, Executor executor, Scheduler scheduler) {
    this.storeReads = new MemoryPool(bytes / STORE_READ_PARTS, executor, scheduler);
    this.work = new MemoryPool(bytes - storeReads.capacity(), executor, scheduler);
  }

  /** An empty reservation, which the caller closes. */
  public Reservation open(TenantId tenant, Use use) {
    return new Reservation(work, new Owner(tenant, use), tenant);
  }

  /** The most that one reservation can hold. */
  public long reservationLimit() {
    return work.ownerLimit();
  }

  public long capacity() {
    return work.capacity() + storeReads.capacity();
  }

  public long used() {
    return work.used() + storeReads.used();
  }

  Reservation openStoreRead(TenantId tenant) {
    return new Reservation(storeReads, tenant, tenant);
  }

  /** The most that one read should ask the store for. */
  long storeReadBytes() {
    return storeReads.capacity() / 3;
  }
}
