package dev.tagyard.engine.internal.files.check;

import dev.tagyard.engine.internal.files.Fingerprint;
import dev.tagyard.port.StoreKey;
import java.util.Arrays;

/**
 * Compares two sets of scan keys that are too large for memory and come in different orders. A
 * key's fingerprint is added to a bucket for one set and subtracted for the other, so only buckets
 * with a difference end up non-zero.
 */
final class KeySetDiff {
  private static final int BUCKET_BITS = 14;

  private final long[] buckets = new long[1 << BUCKET_BITS];

  void expect(StoreKey key) {
    long fingerprint = fingerprintOf(key);
    buckets[bucketOf(fingerprint)] += fingerprint;
  }

  void find(StoreKey key) {
    long fingerprint = fingerprintOf(key);
    buckets[bucketOf(fingerprint)] -= fingerprint;
  }

  boolean isEqual() {
    return Arrays.stream(buckets).allMatch(sum -> sum == 0);
  }

  /** Whether the key may be in only one of the sets. */
  boolean mayDiffer(StoreKey key) {
    return buckets[bucketOf(fingerprintOf(key))] != 0;
  }

  private static long fingerprintOf(StoreKey key) {
    return Fingerprint.of(key.parts()) * (2L * key.keyspace().name().hashCode() + 1);
  }

  private static int bucketOf(long fingerprint) {
    return (int) (fingerprint >>> (Long.SIZE - BUCKET_BITS));
  }
}
