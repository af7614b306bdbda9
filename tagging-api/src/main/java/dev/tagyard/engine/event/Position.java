package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import java.math.BigInteger;

/** A position between two events of a tenant's log. */
public sealed interface Position {
  /** Before the oldest event that is kept. */
  Position OLDEST = End.OLDEST;

  /** After the latest event. */
  Position HEAD = End.HEAD;

  /** After a checkpoint. If it is from another log, a read fails with {@code cursor-expired}. */
  static Position after(Checkpoint checkpoint) {
    return new After(checkpoint);
  }

  /** After the event with this sequence, whichever event that now is; 0 is before the first. */
  static Position after(long sequence) {
    return after(new Checkpoint(sequence, null));
  }

  /**
   * Reads a checkpoint, a sequence (padded or not), {@code oldest} or {@code head}. A refusal names
   * {@code field}.
   */
  static Position parse(String field, String text) {
    for (End end : End.values()) {
      if (Words.of(end).equals(text)) {
        return end;
      }
    }
    if (!text.matches("[0-9]{1,20}(-[0-9a-f]{8})?")) {
      throw Code.INVALID_REQUEST.refusal(
          "%s cannot be %s; use a position from the feed, an event's sequence, oldest or head",
          field, Text.quote(text));
    }
    String[] parts = text.split("-", 2);
    // A sequence that overflows is clamped, and is then rejected as past the head.
    long sequence = new BigInteger(parts[0]).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    return after(new Checkpoint(sequence, parts.length == 2 ? parts[1] : null));
  }

  /** The ends of a log, wherever they are when a call is made. */
  enum End implements Position {
    OLDEST,
    HEAD
  }

  /** The position after one event. */
  record After(Checkpoint checkpoint) implements Position {
    public long sequence() {
      return checkpoint.sequence();
    }
  }
}
