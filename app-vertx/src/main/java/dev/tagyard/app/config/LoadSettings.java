package dev.tagyard.app.config;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.Code;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code limits}: what one node has in flight. The defaults follow the size of the
 * heap.
 *
 * @param calls the most ordinary calls
 * @param streams the most streams and long polls
 * @param memoryBytes for all work in progress; null leaves it to the engine
 */
public record LoadSettings(int calls, int streams, int connections, @Nullable Long memoryBytes) {
  /** One tenant gets half, which must be at least one. */
  private static final int MIN_COUNT = 2;

  private static final int MIN_MEMORY_MIB = 4;

  static LoadSettings read(Fields keys) {
    keys.only("calls", "streams", "connections", "memoryMiB");
    int heapMiB = (int) Math.min(Runtime.getRuntime().maxMemory() >> 20, 4096);
    return new LoadSettings(
        count(keys, "calls", heapMiB * 12),
        count(keys, "streams", heapMiB * 8),
        count(keys, "connections", heapMiB * 32),
        keys.optional("memoryMiB", Shape.INT).map(LoadSettings::memory).orElse(null));
  }

  private static long memory(int mebibytes) {
    long max = (Runtime.getRuntime().maxMemory() / 2) >> 20;
    if (mebibytes < MIN_MEMORY_MIB || mebibytes > max) {
      throw Code.INVALID_REQUEST.refusal(
          "limits.memoryMiB cannot be %d; use %d to %d, which is half of the heap",
          mebibytes, MIN_MEMORY_MIB, max);
    }
    return (long) mebibytes << 20;
  }

  private static int count(Fields keys, String name, int defaultCount) {
    int count = keys.optional(name, Shape.INT).orElse(defaultCount);
    if (count < MIN_COUNT) {
      throw Code.INVALID_REQUEST.refusal(
          "limits.%s cannot be %d; use %d or more", name, count, MIN_COUNT);
    }
    return count;
  }
}
