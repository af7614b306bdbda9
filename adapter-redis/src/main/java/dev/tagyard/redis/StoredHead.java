package dev.tagyard.redis;

import dev.tagyard.port.Head;
import dev.tagyard.port.RecordCodec;
import io.vertx.redis.client.Response;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A head as one string, which {@code include/head.lua} also reads. */
final class StoredHead {
  private static final String SEPARATOR = "\0";

  private StoredHead() {}

  static String encode(Head head) {
    return String.join(
        SEPARATOR,
        head.version(),
        Objects.toString(head.claim(), ""),
        RecordCodec.encodeHead(head));
  }

  /** An empty string is no head: a migration leaves one to fence off format-1 nodes. */
  static Head decode(@Nullable Response stored) {
    String text = Objects.toString(stored, "");
    if (text.isEmpty()) {
      return Head.EMPTY;
    }
    String[] parts = text.split(SEPARATOR, 3);
    return RecordCodec.decodeHead(parts[0], parts[2], parts[1].isEmpty() ? null : parts[1]);
  }
}
