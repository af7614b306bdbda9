package dev.tagyard.engine.internal.query.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tagyard.domain.TenantId;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The indexes in memory, within one budget. One that needs room evicts those that have gone longest
 * without a question, but none that is in use: two tenants that do not fit together would otherwise
 * rebuild each other for ever.
 */
final class Residents {
  private static final Duration IN_USE = Duration.ofSeconds(10);
  private static final Duration IDLE = Duration.ofMinutes(30);
  private static final Duration BARRED = Duration.ofMinutes(5);
  private static final int MAX_BARRED = 10_000;

  private static final class Entry {
    final Resident resident;
    Instant usedAt;
    long bytes;

    Entry(Resident resident, Instant usedAt) {
      this.resident = resident;
      this.usedAt = usedAt;
    }
  }

  private record Bar(String why, Instant until) {}

  private final Supplier<Instant> clock;
  private final long budget;
  private final Map<TenantId, Entry> leastRecentFirst = new LinkedHashMap<>();
  private final Cache<TenantId, Bar> bars =
      Caffeine.newBuilder().maximumSize(MAX_BARRED).executor(Runnable::run).build();
  private long bytes;

  Residents(Supplier<Instant> clock, long budget) {
    this.clock = clock;
    this.budget = budget;
  }

  /** The tenant's index, which now counts as in use. */
  synchronized Optional<Resident> use(TenantId tenant) {
    Entry entry = leastRecentFirst.remove(tenant);
    if (entry == null) {
      return Optional.empty();
    }
    entry.usedAt = clock.get();
    leastRecentFirst.put(tenant, entry);
    return Optional.of(entry.resident);
  }

  synchronized boolean has(TenantId tenant) {
    return leastRecentFirst.containsKey(tenant);
  }

  /** Returns false if the tenant has an index already. */
  synchronized boolean add(Resident resident) {
    return leastRecentFirst.putIfAbsent(resident.tenant(), new Entry(resident, clock.get()))
        == null;
  }

  /** Throws {@link Abandoned} if the index has been evicted, or has to be. */
  synchronized void resize(Resident resident, long newBytes) {
    Entry entry = entryOf(resident).orElseThrow(() -> new Abandoned("the index was evicted"));
    bytes += newBytes - entry.bytes;
    entry.bytes = newBytes;
    if (bytes > budget && newBytes <= budget) {
      evictUnusedFor(IN_USE, other -> !other.equals(resident), () -> bytes > budget);
    }
    if (bytes > budget) {
      String why = "the index does not fit in its memory budget of " + budget + " bytes";
      bar(resident.tenant(), why);
      remove(resident);
      throw new Abandoned(why);
    }
  }

  synchronized void remove(Resident resident) {
    entryOf(resident).ifPresent(entry -> evict(resident.tenant()));
  }

  synchronized void evict(TenantId tenant) {
    Entry entry = leastRecentFirst.remove(tenant);
    if (entry != null) {
      bytes -= entry.bytes;
      entry.resident.close();
    }
  }

  synchronized void evictAll() {
    List.copyOf(leastRecentFirst.keySet()).forEach(this::evict);
  }

  synchronized void evictIdle() {
    evictUnusedFor(IDLE, resident -> true, () -> true);
  }

  /** Keeps the tenant from being indexed for a while, since each try reads much of it. */
  void bar(TenantId tenant, String why) {
    bars.put(tenant, new Bar(why, clock.get().plus(BARRED)));
  }

  Optional<String> whyBarred(TenantId tenant) {
    return Optional.ofNullable(bars.getIfPresent(tenant))
        .filter(bar -> bar.until().isAfter(clock.get()))
        .map(Bar::why);
  }

  synchronized long bytes() {
    return bytes;
  }

  synchronized int size() {
    return leastRecentFirst.size();
  }

  private void evictUnusedFor(Duration span, Predicate<Resident> mayGo, BooleanSupplier needed) {
    Instant latest = clock.get().minus(span);
    while (needed.getAsBoolean()) {
      Optional<Entry> oldest =
          leastRecentFirst.values().stream()
              .filter(entry -> mayGo.test(entry.resident))
              .findFirst()
              .filter(entry -> !entry.usedAt.isAfter(latest));
      if (oldest.isEmpty()) {
        return;
      }
      evict(oldest.get().resident.tenant());
    }
  }

  private Optional<Entry> entryOf(Resident resident) {
    return Optional.ofNullable(leastRecentFirst.get(resident.tenant()))
        .filter(entry -> entry.resident.equals(resident));
  }
}
