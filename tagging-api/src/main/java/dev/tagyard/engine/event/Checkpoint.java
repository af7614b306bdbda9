package dev.tagyard.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.api.json.EventJson;
import dev.tagyard.domain.Code;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * How far a reader has got in a tenant's log. Sequences are reused after an erasure, a restore or a
 * store's loss of data, so the mark says which event had this one.
 *
 * <p>Go on with {@link Position#after(Checkpoint)}. To keep it, store {@link #toString}, which
 * {@link Position#parse} reads.
 *
 * @param sequence of the last event that was read or skipped, or 0
 * @param mark derived from that event's id; null for a bare sequence, which fits any log
 */
public record Checkpoint(long sequence, @Nullable String mark) {
  /** Before the first event of any log. */
  public static final Checkpoint START = new Checkpoint(0, "00000000");

  public Checkpoint {
    if (sequence < 0) {
      throw Code.INVALID_REQUEST.refusal("a sequence cannot be %d; use 0 or more", sequence);
    }
  }

  /** Just after an event. Marks are stored, so how they are derived is part of the format. */
  public static Checkpoint of(long sequence, String eventId) {
    var hash = new CRC32();
    hash.update(eventId.getBytes(UTF_8));
    return new Checkpoint(sequence, HexFormat.of().toHexDigits((int) hash.getValue()));
  }

  /** The padded sequence, then {@code -} and the mark. */
  @Override
  public String toString() {
    return EventJson.sequence(sequence) + (mark == null ? "" : "-" + mark);
  }
}
