package dev.tagyard.app.load;

import java.util.HashMap;
import java.util.Map;

/**
 * A capacity that tenants share. None may hold more than is left free, so one tenant can take half,
 * two a third each, and a newcomer always finds room. An idle tenant costs nothing.
 */
public final class Shares {
  private final long capacity;
  private final Map<String, Long> held = new HashMap<>();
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

  synchronized boolean tryTake(String tenant, long amount) {
    long own = held.getOrDefault(tenant, 0L) + amount;
    if (own > capacity - total - amount) {
      return false;
    }
    held.put(tenant, own);
    total += amount;
    return true;
  }

  synchronized void release(String tenant, long amount) {
    held.computeIfPresent(tenant, (name, own) -> own == amount ? null : own - amount);
    total -= amount;
  }
}
