package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks a gzipped file that is being imported, within a limit on how much it may grow. */
public final class Gzip extends GZIPInputStream {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b};
  private static final int BUFFER_BYTES = 16 * 1024;
  private static final long FREE_BYTES = 16L << 20;
  private static final int MAX_RATIO = 200;

  private final Packed packed;
  private long unpackedBytes;

  private Gzip(Packed packed) throws IOException {
    super(packed, BUFFER_BYTES);
    this.packed = packed;
  }

  /** The file's content, whether or not it is gzipped. Closing that leaves the file open. */
  public static InputStream unpacked(InputStream file) throws IOException {
    var bytes =
        new PushbackInputStream(file, MAGIC.length) {
          @Override
          public void close() {}
        };
    byte[] start = bytes.readNBytes(MAGIC.length);
    bytes.unread(start);
    try {
      return Arrays.equals(start, MAGIC) ? new Gzip(new Packed(bytes)) : bytes;
    } catch (ZipException | EOFException e) {
      throw damaged(e);
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    try {
      int count = super.read(target, offset, length);
      unpackedBytes += Math.max(0, count);
      if (unpackedBytes > FREE_BYTES + MAX_RATIO * packed.count) {
        throw Code.TOO_LARGE.refusal(
            "the gzip file unpacks to more than the limit of %d MiB and %d times its size; unpack"
                + " it first",
            FREE_BYTES >> 20, MAX_RATIO);
      }
      return count;
    } catch (ZipException | EOFException e) {
      throw damaged(e);
    }
  }

  private static Refusal damaged(IOException cause) {
    return Code.INVALID_REQUEST
        .refusal("the gzip file is damaged or cut short; pack it again")
        .causedBy(cause);
  }

  private static final class Packed extends FilterInputStream {
    private long count;

    Packed(InputStream bytes) {
      super(bytes);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int read = super.read(target, offset, length);
      count += Math.max(0, read);
      return read;
    }

    /** Else the JDK takes a pause in an upload, between two gzip members, for the file's end. */
    @Override
    public int available() {
      return 1;
    }
  }
}
