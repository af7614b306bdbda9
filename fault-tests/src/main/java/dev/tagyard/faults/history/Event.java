package dev.tagyard.faults.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An event of the feed; {@code tagging} is null unless it is about one. */
public record Event(
    long sequence, String id, String type, Instant time, String actor, @Nullable Tagging tagging) {
  public boolean deletes() {
    return type.equals("tagging.removed") || type.equals("tagging.expired");
  }

  public boolean isAnEnd() {
    return type.equals("tagging.expired") || type.equals("tagging.deactivated");
  }
}
