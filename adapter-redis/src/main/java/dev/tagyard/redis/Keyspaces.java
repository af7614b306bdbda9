package dev.tagyard.redis;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import dev.tagyard.port.Write;
import dev.tagyard.redis.WriteBatch.Operation;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's keyspaces. Each has a sorted set of its {@link PackedKeys} if it is ordered, and a
 * hash if it has values. All members score 0, so they sort by their bytes.
 *
 * <p>A short value follows its key in the member instead, which saves storing the key twice. The
 * order stays the same, since no packed key is a prefix of another.
 */
record Keyspaces(Client client, TenantKeys tenant) {
  /** A scan carries these values along, so they must be short. */
  private static final int MAX_INLINE_BYTES = 64;

  private static final byte[] SCORE = {'0'};

  /** Above every value, since UTF-8 never has this byte. */
  private static final byte[] PAST_VALUES = {(byte) 0xff};

  CompletableFuture<Map<ScanKey, String>> get(Scan scan, Set<ScanKey> keys) {
    return Chunks.read(keys, chunk -> getChunk(scan, chunk))
        .thenApply(found -> found.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private CompletableFuture<List<Map.Entry<ScanKey, String>>> getChunk(
      Scan scan, List<ScanKey> keys) {
    List<byte[]> packed = keys.stream().map(key -> PackedKeys.pack(key, 0)).toList();
    CompletableFuture<Response> read =
        scan.isOrdered()
            ? client.run(Script.GET_VALUES, List.of(sortedSet(scan), hash(scan)), packed)
            : client.send(Command.HMGET, hash(scan), packed);
    return read.thenApply(
        values ->
            IntStream.range(0, keys.size())
                .filter(index -> values.get(index) != null)
                .mapToObj(index -> Map.entry(keys.get(index), values.get(index).toString()))
                .toList());
  }

  CompletableFuture<List<ScanKey>> scan(Range range) {
    PackedKeys.Interval interval = PackedKeys.interval(range, 0);
    byte[] low = Bytes.concat("[", interval.low());
    byte[] high = Bytes.concat("(", interval.high());
    List<?> arguments =
        range.order() == Order.ASC
            ? List.of(low, high, "BYLEX", "LIMIT", 0, range.limit())
            : List.of(high, low, "BYLEX", "REV", "LIMIT", 0, range.limit());
    return client
        .send(Command.ZRANGE, sortedSet(range.scan()), arguments)
        .thenApply(
            members ->
                members.stream()
                    .map(member -> PackedKeys.unpack(range.scan(), List.of(), member.toBytes()))
                    .toList());
  }

  CompletableFuture<Boolean> swap(ScanKey key, @Nullable String expected, @Nullable String next) {
    var batch = new WriteBatch(sortedSet(key.scan()), hash(key.scan()));
    addWrites(List.of(next == null ? Write.delete(key) : Write.put(key, next)), batch);
    List<Object> arguments = new ArrayList<>(List.of(batch.pack(), PackedKeys.pack(key, 0)));
    if (expected != null) {
      arguments.add(expected);
    }
    return client
        .run(Script.SWAP_VALUE, batch.keys(), arguments)
        .thenApply(swapped -> swapped.toInteger() == 1);
  }

  /** Adds the writes in key order, in which the server inserts them faster. */
  void addWrites(List<Write> writes, WriteBatch batch) {
    Map<Scan, Map<byte[], Write>> sorted = new HashMap<>();
    for (Write write : writes) {
      sorted
          .computeIfAbsent(write.key().scan(), unused -> new TreeMap<>(Arrays::compareUnsigned))
          .put(PackedKeys.pack(write.key(), 0), write);
    }
    sorted.forEach(
        (scan, byKey) -> {
          String sortedSet = sortedSet(scan);
          String hash = hash(scan);
          byKey.forEach(
              switch (scan.kind()) {
                case INDEX -> (key, write) -> addMember(sortedSet, key, write, batch);
                case RECORDS -> (key, write) -> addField(hash, key, write, batch);
                case ORDERED_RECORDS ->
                    (key, write) -> addOrderedRecord(sortedSet, hash, key, write, batch);
              });
        });
  }

  private static void addMember(String sortedSet, byte[] key, Write write, WriteBatch batch) {
    if (write.isDelete()) {
      batch.add(Operation.ZREM, sortedSet, key);
    } else {
      batch.add(Operation.ZADD, sortedSet, SCORE, key);
    }
  }

  private static void addField(String hash, byte[] key, Write write, WriteBatch batch) {
    if (write.isDelete()) {
      batch.add(Operation.HDEL, hash, key);
    } else {
      batch.add(Operation.HSET, hash, key, write.value());
    }
  }

  private static void addOrderedRecord(
      String sortedSet, String hash, byte[] key, Write write, WriteBatch batch) {
    byte[] value = Bytes.of(write.value());
    boolean inline = value.length <= MAX_INLINE_BYTES;
    if (write.kind() != Write.Kind.INSERT) {
      // The old value may be in either place.
      batch.add(
          Operation.ZREMRANGEBYLEX,
          sortedSet,
          Bytes.concat("[", key),
          Bytes.concat("(", Bytes.concat(key, PAST_VALUES)));
      batch.add(Operation.HDEL, hash, key);
    }
    if (write.isDelete()) {
      return;
    }
    batch.add(Operation.ZADD, sortedSet, SCORE, inline ? Bytes.concat(key, value) : key);
    if (!inline) {
      batch.add(Operation.HSET, hash, key, value);
    }
  }

  private String sortedSet(Scan scan) {
    return tenant.sortedSet(scan.number());
  }

  private String hash(Scan scan) {
    return tenant.hash(scan.number());
  }
}
