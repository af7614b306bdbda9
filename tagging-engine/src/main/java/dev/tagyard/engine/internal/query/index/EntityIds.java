package dev.tagyard.engine.internal.query.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.entity.EntityRef;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Assigns entities the numbers that bitmaps hold. The first {@link #sorted} numbers are in entity
 * order, so a page is a run of bits. Entities that arrived out of order follow them, and are called
 * the tail.
 */
final class EntityIds {
  private static final char SEPARATOR = '\0';
  private static final int TAIL_ENTRY_BYTES = 80;

  private final NavigableMap<byte[], Integer> tail = new TreeMap<>(Arrays::compareUnsigned);
  private byte[] keys = new byte[64];
  private int[] starts = new int[8];
  private int size;
  private int sorted;

  /** Bytes that sort as entities do. */
  static byte[] key(String type, String id) {
    return (type + SEPARATOR + id).getBytes(UTF_8);
  }

  static byte[] key(EntityRef entity) {
    return key(entity.type().value(), entity.id());
  }

  int size() {
    return size;
  }

  int sorted() {
    return sorted;
  }

  NavigableMap<byte[], Integer> tail() {
    return tail;
  }

  /** The entity's number, or -1. */
  int find(byte[] key) {
    int number = countBefore(key);
    return number < sorted && compare(number, key) == 0 ? number : tail.getOrDefault(key, -1);
  }

  /** Numbers an entity that has no number yet. */
  int add(byte[] key) {
    int end = Math.addExact(starts[size], key.length);
    if (end > keys.length) {
      keys = Arrays.copyOf(keys, Math.addExact(end, end / 4));
    }
    if (size + 1 == starts.length) {
      starts = Arrays.copyOf(starts, starts.length + starts.length / 4);
    }
    System.arraycopy(key, 0, keys, starts[size], key.length);
    starts[size + 1] = end;
    if (sorted == size && (size == 0 || compare(size - 1, key) < 0)) {
      sorted++;
    } else {
      tail.put(key, size);
    }
    return size++;
  }

  /** How many of the sorted entities come before this key. */
  int countBefore(byte[] key) {
    int low = 0;
    int high = sorted;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(middle, key) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Visits every number in entity order. */
  void forEachInOrder(IntConsumer visitor) {
    int next = 0;
    for (Map.Entry<byte[], Integer> late : tail.entrySet()) {
      for (int before = countBefore(late.getKey()); next < before; next++) {
        visitor.accept(next);
      }
      visitor.accept(late.getValue());
    }
    IntStream.range(next, sorted).forEach(visitor);
  }

  int compare(int number, byte[] key) {
    return Arrays.compareUnsigned(keys, starts[number], starts[number + 1], key, 0, key.length);
  }

  int compare(int first, int second) {
    return first < sorted && second < sorted
        ? Integer.compare(first, second)
        : Arrays.compareUnsigned(
            keys, starts[first], starts[first + 1], keys, starts[second], starts[second + 1]);
  }

  byte[] keyOf(int number) {
    return Arrays.copyOfRange(keys, starts[number], starts[number + 1]);
  }

  EntityRef entity(int number) {
    var key = new String(keyOf(number), UTF_8);
    int separator = key.indexOf(SEPARATOR);
    return EntityRef.of(key.substring(0, separator), key.substring(separator + 1));
  }

  long bytes() {
    int tailKeys = starts[size] - starts[sorted];
    return keys.length + 4L * starts.length + tailKeys + (long) TAIL_ENTRY_BYTES * tail.size();
  }
}
