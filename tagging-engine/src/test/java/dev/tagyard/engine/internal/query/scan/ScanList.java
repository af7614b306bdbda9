package dev.tagyard.engine.internal.query.scan;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.internal.query.selection.TagMerges;
import dev.tagyard.engine.internal.support.async.SystemScheduler;
import dev.tagyard.engine.internal.support.memory.BulkReads;
import dev.tagyard.engine.internal.support.memory.MemoryBudget;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.Store;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One tenant's scans as plain lists, with a count of what has been read from them. */
final class ScanList {
  private final Map<Keyspace, List<StoreKey>> keys = new HashMap<>();
  private long keysRead;

  void add(Keyspace keyspace, String... parts) {
    keys.computeIfAbsent(keyspace, unused -> new ArrayList<>())
        .add(new StoreKey(keyspace, List.of(parts)));
  }

  long keysRead() {
    return keysRead;
  }

  StoreReader reader(long budget) {
    keys.values().forEach(list -> list.sort((a, b) -> compare(a.parts(), b.parts())));
    Object store =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {TagRepository.class, Store.class},
            (proxy, method, arguments) -> completedFuture(scan((Range) arguments[1])));
    var memory = new MemoryBudget(1L << 40, Runnable::run, new SystemScheduler(Runnable::run));
    return new StoreReader(
        (TagRepository) store,
        new BulkReads((Store) store, memory),
        memory.open(TenantId.of("acme"), MemoryBudget.Use.REQUESTS),
        TenantId.of("acme"),
        Runnable::run,
        budget,
        0,
        TagMerges.NONE);
  }

  private List<StoreKey> scan(Range range) {
    List<StoreKey> all = keys.getOrDefault(range.keyspace(), List.of());
    List<StoreKey> found =
        IntStream.range(0, all.size())
            .mapToObj(i -> all.get(range.order() == Order.ASC ? i : all.size() - 1 - i))
            .filter(key -> compare(key.parts(), range.prefix()) == 0)
            .filter(
                key -> within(key, range, range.low(), 1) && within(key, range, range.high(), -1))
            .limit(range.limit())
            .toList();
    keysRead += found.size();
    return found;
  }

  private static boolean within(StoreKey key, Range range, Bound bound, int side) {
    if (bound == null) {
      return true;
    }
    int difference =
        compare(key.parts().subList(range.prefix().size(), key.parts().size()), bound.parts());
    return difference == 0 ? bound.inclusive() : difference * side > 0;
  }

  private static int compare(List<String> key, List<String> start) {
    int difference = 0;
    for (int i = 0; i < start.size() && difference == 0; i++) {
      difference = Text.compare(key.get(i), start.get(i));
    }
    return difference;
  }
}
