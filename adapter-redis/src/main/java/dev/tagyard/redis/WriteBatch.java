package dev.tagyard.redis;

import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes for a script to make. They are grouped by command and key and packed into one argument, so
 * a request has few arguments however much it writes. {@code include/batch.lua} reads them.
 */
final class WriteBatch {
  /** The commands, in the order in which they run: removals first. */
  enum Operation {
    UNLINK,
    ZREM,
    ZREMRANGEBYLEX,
    HDEL,
    ZADD,
    HSET,
    SET
  }

  // MessagePack's type bytes.
  private static final byte UINT_32 = (byte) 0xce;
  private static final byte STRING_32 = (byte) 0xdb;
  private static final byte ARRAY_32 = (byte) 0xdd;

  private final Map<String, Integer> keyNumbers = new LinkedHashMap<>();
  private final Map<Operation, Map<Integer, List<Object>>> groups = new EnumMap<>(Operation.class);

  /** The script's own keys come first in {@link #keys}. */
  WriteBatch(String... scriptKeys) {
    Stream.of(scriptKeys).forEach(this::numberOf);
  }

  WriteBatch add(Operation operation, String key, Object... arguments) {
    Collections.addAll(
        groups
            .computeIfAbsent(operation, unused -> new LinkedHashMap<>())
            .computeIfAbsent(numberOf(key), unused -> new ArrayList<>()),
        arguments);
    return this;
  }

  List<String> keys() {
    return List.copyOf(keyNumbers.keySet());
  }

  byte[] pack() {
    Buffer packed = Buffer.buffer();
    packed.appendByte(ARRAY_32).appendInt(groups.values().stream().mapToInt(Map::size).sum());
    groups.forEach(
        (operation, byKey) ->
            byKey.forEach(
                (key, arguments) -> {
                  packed.appendByte(ARRAY_32).appendInt(2 + arguments.size());
                  appendString(packed, operation.name());
                  packed.appendByte(UINT_32).appendInt(key);
                  arguments.forEach(argument -> appendString(packed, argument));
                }));
    return packed.getBytes();
  }

  private static void appendString(Buffer packed, Object argument) {
    byte[] bytes = Bytes.of(argument);
    packed.appendByte(STRING_32).appendInt(bytes.length).appendBytes(bytes);
  }

  private int numberOf(String key) {
    return keyNumbers.computeIfAbsent(key, unused -> keyNumbers.size() + 1);
  }
}
