package dev.tagyard.app.load;

import dev.tagyard.domain.TenantId;
import java.util.HashMap;
import java.util.Map;

/**
 * A capacity that tenants share. None may hold more than is left free, so one tenant can take half,
 * two a third each, and a newcomer always finds room. An idle tenant costs nothing.
 */
public final class Shares {
  private final long capacity;
  private final Map<TenantId, Long> held = new HashMap<>();
  private long total;

  Shares(long capacity) {
    this.capacity = capacity;
  }

  public long capacity() {
    return capacity;
  }

  public synchronized long used() {
    return total;
  }

  synchronized boolean tryTake(TenantId tenant) {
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
