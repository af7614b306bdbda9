package dev.tagyard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Arguments as the server takes them. */
final class Bytes {
  private Bytes() {}

  /** A byte array as it is, and anything else as its text in UTF-8. */
  static byte[] of(Object argument) {
    return argument instanceof byte[] bytes ? bytes : argument.toString().getBytes(UTF_8);
  }

  static byte[] concat(Object first, Object second) {
    byte[] start = of(first);
    byte[] end = of(second);
    return ByteBuffer.allocate(start.length + end.length).put(start).put(end).array();
  }
}
