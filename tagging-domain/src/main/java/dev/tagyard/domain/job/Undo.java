package dev.tagyard.domain.job;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.event.Actor;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Which changes to take back: a job's, or one caller's in a span of time. */
public sealed interface Undo {
  /** What a bulk change, an import, a merge, a deletion, a tagger's removal or an undo did. */
  static OfJob job(String id) {
    return new OfJob(id);
  }

  /** What a caller has done since a time, with the jobs that they requested. */
  static OfActor actor(String id, Instant from) {
    return new OfActor(id, from, null);
  }

  /** The changes of one job. */
  record OfJob(String job) implements Undo {}

  /**
   * The changes of one caller.
   *
   * @param from inclusive
   * @param to exclusive; null for now
   */
  record OfActor(String actor, Instant from, @Nullable Instant to) implements Undo {
    public OfActor {
      Actor.caller(actor);
      if (to != null && !to.isAfter(from)) {
        throw Code.INVALID_REQUEST.refusal(
            "to, %s, is not after from, %s; move one of them", to, from);
      }
    }

    public OfActor to(Instant end) {
      return new OfActor(actor, from, end);
    }

    @Internal
    public boolean covers(Instant time) {
      return !time.isBefore(from) && (to == null || time.isBefore(to));
    }
  }
}
