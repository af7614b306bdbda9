package dev.tagyard.engine.event;

import dev.tagyard.domain.Page;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of the event feed. A filtered page may be empty and still advance the position.
 *
 * @param next what to read after, next time
 * @param head the latest event's checkpoint
 * @param asOf as in {@link Page#asOf}
 */
public record EventPage(
    List<FeedEvent> items, Checkpoint next, Checkpoint head, @Nullable Instant asOf) {
  public EventPage {
    items = List.copyOf(items);
  }

  public boolean caughtUp() {
    return next.equals(head);
  }
}
