package com.example.memory;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Text;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One tenant's head, keyspaces and log. */
final class TenantData {
  Head head = Head.EMPTY;
  long floor;
  final Map<StoreKey, String> values = new HashMap<>();
  final NavigableMap<Long, Envelope> log = new TreeMap<>();
  private final Map<Keyspace, NavigableMap<String, StoreKey>> ordered = new HashMap<>();

  void apply(Commit commit) {
    commit.writes().forEach(write -> put(write.key(), write.isDelete() ? null : write.value()));
    commit.events().forEach(event -> log.put(event.sequence(), event));
    head = commit.next();
  }

  void put(StoreKey key, @Nullable String value) {
    values.compute(key, (unused, old) -> value);
    keys(key.keyspace())
        .compute(FlatKeys.join(key.parts()), (unused, old) -> value == null ? null : key);
  }

  List<StoreKey> scan(Range range) {
    String low = FlatKeys.lowest(range.prefix(), range.low()).orElse("");
    Optional<String> high = FlatKeys.beyond(range.prefix(), range.high());
    if (high.isPresent() && Text.compare(low, high.get()) >= 0) {
      return List.of();
    }
    NavigableMap<String, StoreKey> tail = keys(range.keyspace()).tailMap(low, true);
    NavigableMap<String, StoreKey> within = high.map(end -> tail.headMap(end, false)).orElse(tail);
    return (range.order() == Order.ASC ? within : within.descendingMap())
        .values().stream().limit(range.limit()).toList();
  }

  private NavigableMap<String, StoreKey> keys(Keyspace keyspace) {
    return ordered.computeIfAbsent(keyspace, unused -> new TreeMap<>(Text::compare));
  }
}
