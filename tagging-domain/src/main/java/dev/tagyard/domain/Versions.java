package dev.tagyard.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.RecordComponent;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Derives a version for a value that is stored without one, by hashing its fields. */
@Internal
public final class Versions {
  private static final int BYTES = 16;

  private Versions() {}

  /** Reads the record's components, so that a field that is added later cannot be left out. */
  public static String of(Record value) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        Object field = component.getAccessor().invoke(value);
        String text = field == null ? "-" : field.toString().length() + ":" + field;
        digest.update(text.getBytes(UTF_8));
      }
      return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
    } catch (NoSuchAlgorithmException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
