package dev.tagyard.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.catalog.TagId;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keys as short byte strings that sort, unsigned, as the keys do. Text ends with a zero byte, a
 * tag's id takes 17 bytes, and a time or a number 7. This is part of the storage format.
 *
 * <p>Each method leaves out a key's first {@code skip} parts, for a store that keeps them
 * elsewhere.
 */
public final class PackedKeys {
  private static final String BASE_32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final int ULID_DIGITS = 26;
  private static final int NUMBER_BYTES = 7;

  /** A ULID's 130 bits are preceded by these, to fill 17 bytes. */
  private static final int PADDING_BITS = 6;

  /** Above every key, since no part begins with this byte. */
  private static final byte LAST = (byte) 0xff;

  /**
   * The keys from {@code low}, inclusive, to {@code high}, exclusive. If {@code low} is not below
   * {@code high}, there are none.
   */
  @SuppressWarnings("ArrayRecordComponent") // It only carries the two ends to a query.
  public record Interval(byte[] low, byte[] high) {}

  private PackedKeys() {}

  public static byte[] pack(StoreKey key, int skip) {
    return pack(key.keyspace(), key.parts(), skip);
  }

  /** Packs a key's leading parts, or all of them. */
  public static byte[] pack(Keyspace keyspace, List<String> parts, int skip) {
    var out = new ByteArrayOutputStream();
    for (int i = skip; i < parts.size(); i++) {
      switch (keyspace.parts().get(i)) {
        case TAG -> out.writeBytes(packTag(parts.get(i)));
        case TIME, NUMBER ->
            out.write(
                ByteBuffer.allocate(Long.BYTES).putLong(Long.parseLong(parts.get(i))).array(),
                Long.BYTES - NUMBER_BYTES,
                NUMBER_BYTES);
        default -> {
          out.writeBytes(parts.get(i).getBytes(UTF_8));
          out.write(0);
        }
      }
    }
    return out.toByteArray();
  }

  /** The inverse of {@link #pack}, given the parts that were skipped. */
  public static StoreKey unpack(Keyspace keyspace, List<String> skipped, byte[] packed) {
    List<String> parts = new ArrayList<>(skipped);
    var in = ByteBuffer.wrap(packed);
    for (Keyspace.Part part : keyspace.parts().subList(skipped.size(), keyspace.parts().size())) {
      parts.add(
          switch (part) {
            case TAG -> unpackTag(in);
            case TIME, NUMBER -> unpackNumber(in);
            default -> unpackText(in);
          });
    }
    return new StoreKey(keyspace, parts);
  }

  /** Where a range's keys lie. {@code skip} is at most the size of its prefix. */
  public static Interval interval(Range range, int skip) {
    Bound low = range.low();
    Bound high = range.high();
    return new Interval(
        edge(range, low, low != null && !low.inclusive(), skip),
        edge(range, high, high == null || high.inclusive(), skip));
  }

  private static byte[] edge(Range range, @Nullable Bound bound, boolean past, int skip) {
    List<String> parts = new ArrayList<>(range.prefix());
    if (bound != null) {
      parts.addAll(bound.parts());
    }
    byte[] packed = pack(range.keyspace(), parts, skip);
    if (past) {
      packed = Arrays.copyOf(packed, packed.length + 1);
      packed[packed.length - 1] = LAST;
    }
    return packed;
  }

  private static byte[] packTag(String id) {
    String ulid = new TagId(id).value().substring(TagId.PREFIX.length());
    var packed = ByteBuffer.allocate((PADDING_BITS + 5 * ULID_DIGITS) / 8);
    int bits = 0;
    int count = PADDING_BITS;
    for (int i = 0; i < ULID_DIGITS; i++) {
      int digit = BASE_32.indexOf(ulid.charAt(i));
      if (digit < 0) {
        throw new IllegalArgumentException(id + " is not a tag's id");
      }
      bits = bits << 5 | digit;
      count += 5;
      if (count >= 8) {
        count -= 8;
        packed.put((byte) (bits >> count));
      }
    }
    return packed.array();
  }

  private static String unpackTag(ByteBuffer in) {
    var id = new StringBuilder(TagId.PREFIX);
    int bits = in.get();
    int count = 8 - PADDING_BITS;
    for (int i = 0; i < ULID_DIGITS; i++) {
      if (count < 5) {
        bits = bits << 8 | Byte.toUnsignedInt(in.get());
        count += 8;
      }
      count -= 5;
      id.append(BASE_32.charAt((bits >> count) & 31));
    }
    return id.toString();
  }

  private static String unpackNumber(ByteBuffer in) {
    long number = 0;
    for (int i = 0; i < NUMBER_BYTES; i++) {
      number = number << 8 | Byte.toUnsignedInt(in.get());
    }
    return StoreKey.numberPart(number);
  }

  private static String unpackText(ByteBuffer in) {
    int end = in.position();
    while (in.get(end) != 0) {
      end++;
    }
    byte[] utf8 = new byte[end - in.position()];
    in.get(utf8).position(end + 1);
    return new String(utf8, UTF_8);
  }
}
