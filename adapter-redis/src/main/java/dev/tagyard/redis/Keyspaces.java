package dev.tagyard.redis;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.Order;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.PackedKeys;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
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

  CompletableFuture<Map<StoreKey, String>> get(Keyspace keyspace, Set<StoreKey> keys) {
    return Chunks.read(keys, chunk -> getChunk(keyspace, chunk))
        .thenApply(found -> found.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private CompletableFuture<List<Map.Entry<StoreKey, String>>> getChunk(
      Keyspace keyspace, List<StoreKey> keys) {
    List<byte[]> packed = keys.stream().map(key -> PackedKeys.pack(key, 0)).toList();
    CompletableFuture<Response> read =
        keyspace.isOrdered()
            ? client.run(Script.GET_VALUES, List.of(sortedSet(keyspace), hash(keyspace)), packed)
            : client.send(Command.HMGET, hash(keyspace), packed);
    return read.thenApply(
        values ->
            IntStream.range(0, keys.size())
                .filter(index -> values.get(index) != null)
                .mapToObj(index -> Map.entry(keys.get(index), values.get(index).toString()))
                .toList());
  }

  CompletableFuture<List<StoreKey>> scan(Range range) {
    PackedKeys.Interval interval = PackedKeys.interval(range, 0);
    byte[] low = Bytes.concat("[", interval.low());
    byte[] high = Bytes.concat("(", interval.high());
    List<?> arguments =
        range.order() == Order.ASC
            ? List.of(low, high, "BYLEX", "LIMIT", 0, range.limit())
            : List.of(high, low, "BYLEX", "REV", "LIMIT", 0, range.limit());
    return client
        .send(Command.ZRANGE, sortedSet(range.keyspace()), arguments)
        .thenApply(
            members ->
                members.stream()
                    .map(member -> PackedKeys.unpack(range.keyspace(), List.of(), member.toBytes()))
                    .toList());
  }

  CompletableFuture<Boolean> swap(StoreKey key, @Nullable String expected, @Nullable String next) {
    var batch = new WriteBatch(sortedSet(key.keyspace()), hash(key.keyspace()));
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
    Map<Keyspace, Map<byte[], Write>> sorted = new HashMap<>();
    for (Write write : writes) {
      sorted
          .computeIfAbsent(write.key().keyspace(), unused -> new TreeMap<>(Arrays::compareUnsigned))
          .put(PackedKeys.pack(write.key(), 0), write);
    }
    sorted.forEach(
        (keyspace, byKey) -> {
          String sortedSet = sortedSet(keyspace);
          String hash = hash(keyspace);
          byKey.forEach(
              switch (keyspace.kind()) {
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

  private String sortedSet(Keyspace keyspace) {
    return tenant.sortedSet(keyspace.number());
  }

  private String hash(Keyspace keyspace) {
    return tenant.hash(keyspace.number());
  }
}
