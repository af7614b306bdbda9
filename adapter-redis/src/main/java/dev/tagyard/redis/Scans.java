package dev.tagyard.redis;

import dev.tagyard.domain.Order;
import dev.tagyard.port.Bound;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import io.vertx.redis.client.Command;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Scans as sorted sets whose members all score 0, and so sort by their bytes. */
final class Scans {
  private Scans() {}

  static String member(ScanKey key) {
    return FlatKeys.join(withinPartition(key.scan(), key.parts()));
  }

  static CompletableFuture<List<ScanKey>> read(Client client, TenantKeys tenant, Range range) {
    List<String> prefix = withinPartition(range.scan(), range.prefix());
    String low = lowest(prefix, range.low());
    String high = beyond(prefix, range.high());
    List<String> arguments =
        new ArrayList<>(
            range.order() == Order.ASC ? List.of(low, high) : List.of(high, low, "REV"));
    Collections.addAll(arguments, "BYLEX", "LIMIT", "0", Integer.toString(range.limit()));
    return client
        .send(Command.ZRANGE, tenant.partition(range.scan(), range.prefix()), arguments)
        .thenApply(
            members -> members.stream().map(member -> keyOf(range, member.toString())).toList());
  }

  /** The lower end of a range of flat keys, as {@code BYLEX} takes it. */
  static String lowest(List<String> prefix, @Nullable Bound low) {
    return FlatKeys.lowest(prefix, low).map(edge -> "[" + edge).orElse("-");
  }

  /** The upper end, likewise. */
  static String beyond(List<String> prefix, @Nullable Bound high) {
    return FlatKeys.beyond(prefix, high).map(edge -> "(" + edge).orElse("+");
  }

  private static ScanKey keyOf(Range range, String member) {
    List<String> parts = new ArrayList<>(range.prefix().subList(0, range.scan().partitionParts()));
    parts.addAll(FlatKeys.split(member));
    return new ScanKey(range.scan(), List.copyOf(parts));
  }

  private static List<String> withinPartition(Scan scan, List<String> parts) {
    return parts.subList(scan.partitionParts(), parts.size());
  }
}
