package com.example.memory;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.Text;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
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
  final Map<ScanKey, String> values = new HashMap<>();
  final NavigableMap<Long, Envelope> log = new TreeMap<>();
  private final Map<Scan, NavigableMap<String, ScanKey>> ordered = new HashMap<>();

  void apply(Commit commit) {
    commit.writes().forEach(write -> put(write.key(), write.isDelete() ? null : write.value()));
    commit.events().forEach(event -> log.put(event.sequence(), event));
    head = commit.next();
  }

  void put(ScanKey key, @Nullable String value) {
    values.compute(key, (unused, old) -> value);
    keys(key.scan())
        .compute(FlatKeys.join(key.parts()), (unused, old) -> value == null ? null : key);
  }

  List<ScanKey> scan(Range range) {
    String low = FlatKeys.lowest(range.prefix(), range.low()).orElse("");
    Optional<String> high = FlatKeys.beyond(range.prefix(), range.high());
    if (high.isPresent() && Text.compare(low, high.get()) >= 0) {
      return List.of();
    }
    NavigableMap<String, ScanKey> tail = keys(range.scan()).tailMap(low, true);
    NavigableMap<String, ScanKey> within = high.map(end -> tail.headMap(end, false)).orElse(tail);
    return (range.order() == Order.ASC ? within : within.descendingMap())
        .values().stream().limit(range.limit()).toList();
  }

  private NavigableMap<String, ScanKey> keys(Scan scan) {
    return ordered.computeIfAbsent(scan, unused -> new TreeMap<>(Text::compare));
  }
}
