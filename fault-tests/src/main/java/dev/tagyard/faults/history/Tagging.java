package dev.tagyard.faults.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tagging, as an event or a list shows it.
 *
 * @param write the id of the write that last set its metadata, or empty
 */
public record Tagging(Key key, Status status, @Nullable Instant endsAt, String write) {
  public enum Status {
    PENDING,
    ACTIVE,
    ENDED
  }

  public record Key(String entity, String tag, String tagger) {}

  public boolean awaitsItsEnd() {
    return endsAt != null && status != Status.ENDED;
  }
}
