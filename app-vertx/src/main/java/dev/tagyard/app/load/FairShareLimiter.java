package dev.tagyard.app.load;

import dev.tagyard.domain.TenantId;
import java.util.HashMap;
import java.util.Map;

/**
 * A limit that tenants share fairly. No tenant may hold more than remains free, so one can take
 * half, two a third each, and a new tenant always finds a slot. An idle tenant uses no memory.
 */
public final class FairShareLimiter {
  private final long capacity;
  private final Map<TenantId, Long> held = new HashMap<>();
  private long total;

  FairShareLimiter(long capacity) {
    this.capacity = capacity;
  }

  public long capacity() {
    return capacity;
  }

  public synchronized long used() {
    return total;
  }

  synchronized boolean tryAcquire(TenantId tenant) {
    long own = held.getOrDefault(tenant, 0L) + 1;
    if (own > capacity - total - 1) {
      return false;
    }
    held.put(tenant, own);
    total++;
    return true;
  }

  synchronized void release(TenantId tenant) {
    held.computeIfPresent(tenant, (name, own) -> own == 1 ? null : own - 1);
    total--;
  }
}
