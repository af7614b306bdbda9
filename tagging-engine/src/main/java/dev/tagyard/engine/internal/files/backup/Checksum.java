package dev.tagyard.engine.internal.files.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Code;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Computes a backup's checksum as the backup is read through it. The checksum is the last field of
 * the last line, and is the SHA-256 of every byte before that field.
 */
final class Checksum extends InputStream {
  static final int SINCE_FORMAT = 2;
  static final String FIELD = "sha256";

  private static final int ENDING_BYTES = ending(newDigest()).length();

  private final InputStream file;
  private final MessageDigest digest = newDigest();

  /** The last bytes read, which are not in the digest since they may be the ending. */
  private byte[] tail = {};

  Checksum(InputStream file) {
    this.file = file;
  }

  static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** The text that ends a backup whose other bytes are in the digest. */
  static String ending(MessageDigest digest) {
    return ",\"" + FIELD + "\":\"" + HexFormat.of().formatHex(digest.digest()) + "\"}\n";
  }

  /** Refuses the file if its checksum is wrong. Call this after reading it to the end. */
  void verify() {
    if (!Arrays.equals(tail, ending(digest).getBytes(UTF_8))) {
      throw Code.INVALID_REQUEST.refusal(
          "the backup does not match its checksum, so it has been changed, if only in its line ends or encoding. Use a sound copy of the file");
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = file.read(target, offset, length);
    if (count > 0) {
      byte[] unsummed =
          ByteBuffer.allocate(tail.length + count).put(tail).put(target, offset, count).array();
      int certain = Math.max(0, unsummed.length - ENDING_BYTES);
      digest.update(unsummed, 0, certain);
      tail = Arrays.copyOfRange(unsummed, certain, unsummed.length);
    }
    return count;
  }
}
