package dev.tagyard.redis;

/** The slot in which Redis Cluster keeps a key. */
final class HashSlot {
  static final int COUNT = 16_384;

  private static final int CRC16_POLYNOMIAL = 0x1021;

  private HashSlot() {}

  /** The slot of a key whose first braces hold an ASCII hash tag, as all of {@link Keys} do. */
  static int of(String key) {
    int crc = 0;
    for (int i = key.indexOf('{') + 1; key.charAt(i) != '}'; i++) {
      crc ^= key.charAt(i) << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ CRC16_POLYNOMIAL;
      }
    }
    return crc & (COUNT - 1);
  }
}
