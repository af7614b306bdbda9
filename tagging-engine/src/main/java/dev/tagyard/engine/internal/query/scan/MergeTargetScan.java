package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads one tag's range as it will be once other tags have been merged into it. Taggings move only
 * towards the target, so reading the target last finds each of them at least once.
 */
final class MergeTargetScan {
  private MergeTargetScan() {}

  static CompletableFuture<List<StoreKey>> read(
      StoreReader reader, Range range, List<TagId> sources) {
    String target = range.prefix().get(0);
    NavigableSet<StoreKey> keys = new TreeSet<>(range.order().of(MergeTargetScan::compare));
    Function<String, CompletableFuture<Void>> addKeysOf =
        tag ->
            reader
                .scanStored(under(tag, range))
                .thenAccept(
                    found -> {
                      found.forEach(
                          key ->
                              keys.add(new StoreKey(key.keyspace(), under(target, key.parts()))));
                      while (keys.size() > range.limit()) {
                        keys.pollLast();
                      }
                    });
    return Futures.forEach(sources, source -> addKeysOf.apply(source.value()))
        // A store may show a move's removal before its addition. Reading the head rules that out.
        .thenCompose(done -> reader.head())
        .thenCompose(head -> addKeysOf.apply(target))
        .thenApply(done -> List.copyOf(keys));
  }

  private static Range under(String tag, Range range) {
    return new Range(
        range.keyspace(),
        under(tag, range.prefix()),
        range.low(),
        range.high(),
        range.order(),
        range.limit());
  }

  private static List<String> under(String tag, List<String> parts) {
    return Stream.concat(Stream.of(tag), parts.stream().skip(1)).toList();
  }

  private static int compare(StoreKey first, StoreKey second) {
    return Arrays.compare(
        first.parts().toArray(String[]::new), second.parts().toArray(String[]::new), Text::compare);
  }
}
