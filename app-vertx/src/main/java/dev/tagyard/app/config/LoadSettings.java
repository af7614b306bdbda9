package dev.tagyard.app.config;

import dev.tagyard.domain.Code;
import dev.tagyard.engine.internal.json.Fields;
import dev.tagyard.engine.internal.json.Shape;

/**
 * The section {@code limits}: what one node has in flight. The defaults follow the size of the
 * heap.
 *
 * @param calls at work, where a large one counts as several
 * @param streams and long polls
 */
public record LoadSettings(int calls, int streams, int connections) {
  /** One tenant gets half, which must be at least one. */
  private static final int LEAST = 2;

  static LoadSettings read(Fields keys) {
    keys.only("calls", "streams", "connections");
    int heapMiB = (int) Math.min(Runtime.getRuntime().maxMemory() >> 20, 4096);
    return new LoadSettings(
        count(keys, "calls", heapMiB * 12),
        count(keys, "streams", heapMiB * 8),
        count(keys, "connections", heapMiB * 32));
  }

  private static int count(Fields keys, String name, int usual) {
    int count = keys.optional(name, Shape.INT).orElse(usual);
    if (count < LEAST) {
      throw Code.INVALID_REQUEST.refusal(
          "limits.%s cannot be %d; use %d or more", name, count, LEAST);
    }
    return count;
  }
}
