package dev.tagyard.engine.internal.files;

import java.util.List;

/** A 64-bit hash of some texts, for sets that are too large to hold in full. */
public final class Fingerprint {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private Fingerprint() {}

  public static long of(List<String> parts) {
    long hash = 1;
    for (String part : parts) {
      for (int i = 0; i < part.length(); i++) {
        hash = mix(hash, part.charAt(i));
      }
      hash = mix(hash, -1);
    }
    return mix(hash, 0);
  }

  private static long mix(long hash, int value) {
    long product = (hash ^ value) * MULTIPLIER;
    return product ^ (product >>> 32);
  }
}
