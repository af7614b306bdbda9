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

  /** The tags that exclude each other are those whose names start so. */
  public static final String GROUP = "stage";

  public static boolean isGrouped(String tag) {
    return tag.startsWith(GROUP);
  }

  public boolean awaitsItsEnd() {
    return endsAt != null && status != Status.ENDED;
  }
}
