package dev.tagyard.engine.internal.files.check;

import dev.tagyard.engine.internal.files.snapshot.Fingerprint;
import dev.tagyard.port.ScanKey;
import java.util.Arrays;

/**
 * Compares two sets of scan keys that are too large to hold, and come in different orders. Each key
 * adds its fingerprint to a bucket, or takes it away, so only a bucket with a difference is not
 * zero.
 */
final class KeyBalance {
  private static final int BUCKET_BITS = 14;

  private final long[] buckets = new long[1 << BUCKET_BITS];

  void expect(ScanKey key) {
    long fingerprint = fingerprintOf(key);
    buckets[bucketOf(fingerprint)] += fingerprint;
  }

  void find(ScanKey key) {
    long fingerprint = fingerprintOf(key);
    buckets[bucketOf(fingerprint)] -= fingerprint;
  }

  boolean isEven() {
    return Arrays.stream(buckets).allMatch(sum -> sum == 0);
  }

  /** Whether the key may be in only one of the sets. */
  boolean suspects(ScanKey key) {
    return buckets[bucketOf(fingerprintOf(key))] != 0;
  }

  private static long fingerprintOf(ScanKey key) {
    return Fingerprint.of(key.parts()) * (2L * key.scan().name().hashCode() + 1);
  }

  private static int bucketOf(long fingerprint) {
    return (int) (fingerprint >>> (Long.SIZE - BUCKET_BITS));
  }
}
