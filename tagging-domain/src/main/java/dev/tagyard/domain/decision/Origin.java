package dev.tagyard.domain.decision;

import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.tagging.Cause;

/** Who changed a tagging, and why. */
record Origin(Actor actor, Cause cause) {
  static final Origin SCHEDULE = new Origin(Actor.SCHEDULE, Cause.SCHEDULE);

  Origin because(Cause newCause) {
    return new Origin(actor, newCause);
  }
}
