package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import java.math.BigInteger;

/** A place between two events of a tenant's log. */
public sealed interface Position {
  /** Before the oldest event that is kept. */
  Position OLDEST = End.OLDEST;

  /** After the latest event. */
  Position HEAD = End.HEAD;

  /** After the event with this sequence; 0 is before the first. */
  static Position after(long sequence) {
    return new After(sequence);
  }

  /**
   * Reads a sequence, padded or not, or {@code oldest} or {@code head}. A refusal names {@code
   * field}.
   */
  static Position parse(String field, String text) {
    for (End end : End.values()) {
      if (Words.of(end).equals(text)) {
        return end;
      }
    }
    if (!text.matches("[0-9]{1,20}")) {
      throw Code.INVALID_REQUEST.refusal(
          "%s cannot be %s; use an event's sequence, oldest or head", field, Text.quote(text));
    }
    // No log is that long, so the largest sequence is past the head as well.
    return after(new BigInteger(text).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
  }

  /** The ends of a log, wherever they are when a call is made. */
  enum End implements Position {
    OLDEST,
    HEAD
  }

  /** The place after one event. */
  record After(long sequence) implements Position {
    public After {
      if (sequence < 0) {
        throw Code.INVALID_REQUEST.refusal("a sequence cannot be %d; use 0 or more", sequence);
      }
    }
  }
}
