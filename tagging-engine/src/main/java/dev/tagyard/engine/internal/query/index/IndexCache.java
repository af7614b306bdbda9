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
 * Keeps a node's indexes within one memory budget. An index that needs room evicts the least
 * recently used ones, but none that is in active use: two tenants that do not fit together would
 * otherwise evict each other endlessly.
 */
final class IndexCache {
  private static final Duration IN_USE = Duration.ofSeconds(10);
  private static final Duration IDLE = Duration.ofMinutes(30);
  private static final Duration BLOCKED = Duration.ofMinutes(5);
  private static final int MAX_BLOCKED = 10_000;

  private record Block(String why, Instant until) {}

  private final Supplier<Instant> clock;
  private final long budget;
  private final Map<TenantId, IndexEntry> leastRecentFirst = new LinkedHashMap<>();
  private final Cache<TenantId, Block> blocks =
      Caffeine.newBuilder().maximumSize(MAX_BLOCKED).executor(Runnable::run).build();
  private long bytes;

  IndexCache(Supplier<Instant> clock, long budget) {
    this.clock = clock;
    this.budget = budget;
  }

  /** The tenant's index, which now counts as in use. */
  synchronized Optional<IndexEntry> use(TenantId tenant) {
    Optional<IndexEntry> entry = Optional.ofNullable(leastRecentFirst.remove(tenant));
    entry.ifPresent(this::add);
    return entry;
  }

  /** The tenant's index, without counting as a use. */
  synchronized Optional<IndexEntry> peek(TenantId tenant) {
    return Optional.ofNullable(leastRecentFirst.get(tenant));
  }

  /** Returns false if the tenant has an index already. */
  synchronized boolean add(IndexEntry entry) {
    entry.usedAt = clock.get();
    return leastRecentFirst.putIfAbsent(entry.tenant(), entry) == null;
  }

  /** Records an index's new size. Returns false if it has been evicted, or now has to be. */
  synchronized boolean resize(IndexEntry entry, long newBytes) {
    if (!contains(entry)) {
      return false;
    }
    makeRoom(entry, newBytes);
    bytes += newBytes - entry.bytes;
    entry.bytes = newBytes;
    if (bytes > budget) {
      block(entry.tenant(), "the index does not fit in its memory budget of " + budget + " bytes");
      remove(entry);
    }
    return contains(entry);
  }

  /** Whether an index can grow to this size, if need be at the cost of unused ones. */
  synchronized boolean makeRoom(IndexEntry entry, long newBytes) {
    BooleanSupplier tooLarge = () -> bytes + newBytes - entry.bytes > budget;
    if (newBytes <= budget) {
      evictUnusedFor(IN_USE, other -> !other.equals(entry), tooLarge);
    }
    return !tooLarge.getAsBoolean();
  }

  synchronized void remove(IndexEntry entry) {
    if (contains(entry)) {
      evict(entry.tenant());
    }
  }

  synchronized void evict(TenantId tenant) {
    IndexEntry entry = leastRecentFirst.remove(tenant);
    if (entry != null) {
      bytes -= entry.bytes;
      entry.close();
    }
  }

  synchronized void evictAll() {
    List.copyOf(leastRecentFirst.keySet()).forEach(this::evict);
  }

  synchronized void evictIdle() {
    evictUnusedFor(IDLE, entry -> true, () -> true);
  }

  /** Blocks new builds for the tenant for a while, since each attempt reads much of its data. */
  void block(TenantId tenant, String why) {
    blocks.put(tenant, new Block(why, clock.get().plus(BLOCKED)));
  }

  Optional<String> whyBlocked(TenantId tenant) {
    return Optional.ofNullable(blocks.getIfPresent(tenant))
        .filter(block -> block.until().isAfter(clock.get()))
        .map(Block::why);
  }

  synchronized long bytes() {
    return bytes;
  }

  synchronized int size() {
    return leastRecentFirst.size();
  }

  private void evictUnusedFor(Duration span, Predicate<IndexEntry> mayGo, BooleanSupplier needed) {
    Instant latest = clock.get().minus(span);
    while (needed.getAsBoolean()) {
      Optional<IndexEntry> oldest =
          leastRecentFirst.values().stream()
              .filter(mayGo)
              .findFirst()
              .filter(entry -> !entry.usedAt.isAfter(latest));
      if (oldest.isEmpty()) {
        return;
      }
      evict(oldest.get().tenant());
    }
  }

  private boolean contains(IndexEntry entry) {
    return entry.equals(leastRecentFirst.get(entry.tenant()));
  }
}
