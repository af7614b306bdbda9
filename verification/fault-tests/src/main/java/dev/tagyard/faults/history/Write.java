package dev.tagyard.faults.history;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One write to one entity.
 *
 * @param id sent as the actor, which marks its events, and as metadata, which marks its taggings
 * @param view the reply, if it was acknowledged
 * @param repeated whether it was sent again under its idempotency key; the span covers every
 *     attempt
 */
public record Write(
    String id, Intent intent, Span span, Outcome outcome, @Nullable View view, boolean repeated) {
  /** A write that was sent once. */
  public Write(String id, Intent intent, Span span, Outcome outcome, @Nullable View view) {
    this(id, intent, span, outcome, view, false);
  }

  public enum Kind {
    APPLY,
    SCHEDULE,
    REPLACE,
    REMOVE,
    /** Sets the state, so that a rule, the tagger, is to hold exactly the tags. */
    STATE
  }

  public enum Outcome {
    ACKNOWLEDGED,
    REFUSED,
    UNKNOWN
  }

  /** What was asked for. */
  public record Intent(Kind kind, String entity, String tagger, Set<String> tags) {}
}
