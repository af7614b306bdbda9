package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one tagging goes back.
 *
 * @param current null if it does not exist now
 * @param earlier null if it did not exist before the changes
 * @param isWhole false if only its latest changes can be taken back, or none
 * @param isMadeByRule whether the oldest of those changes is that a rule made it
 */
record Reversal(
    TaggingKey key,
    @Nullable Tagging current,
    @Nullable Tagging earlier,
    boolean isWhole,
    boolean isMadeByRule) {

  /** Goes back through the changes, from the newest, while each has left the tagging as it is. */
  static Reversal of(
      TaggingKey key, @Nullable Tagging current, List<Fact.TaggingChanged> changes, Instant now) {
    Tagging state = current;
    int left = changes.size();
    for (; left > 0 && canReverse(changes.get(left - 1), state); left--) {
      Fact.TaggingChanged change = changes.get(left - 1);
      state = change.type().deletesTagging() ? change.tagging() : change.previous();
    }
    if (left == changes.size()) {
      return skipping(key, current);
    }
    if (state != null && state.status() != Status.ENDED) {
      state = state.withStatus(state.schedule().statusAt(now));
      if (state.status() == Status.ENDED) {
        return skipping(key, current);
      }
    }
    return new Reversal(
        key, current, state, left == 0, state == null && changes.get(left).cause() == Cause.RULE);
  }

  static Reversal skipping(TaggingKey key, @Nullable Tagging current) {
    return new Reversal(key, current, current, false, false);
  }

  boolean removes() {
    return current != null && earlier == null;
  }

  boolean restores() {
    return earlier != null && !earlier.equals(current);
  }

  /** Whether this removes the tagging that the other restores, which a merge had moved. */
  boolean movesBackTo(Reversal other) {
    return removes()
        && other.earlier != null
        && isSame(other.earlier.movedTo(key.tag()), requireNonNull(current));
  }

  private static boolean canReverse(Fact.TaggingChanged change, @Nullable Tagging state) {
    if (change.type().deletesTagging()) {
      return state == null;
    }
    // An update that format 1 stored does not say what it replaced.
    boolean isKnown = change.type() == EventType.TAGGING_APPLIED || change.previous() != null;
    return isKnown && state != null && isSame(change.tagging(), state);
  }

  /** A tagging that has started is still the same. One that has ended is not. */
  private static boolean isSame(Tagging first, Tagging second) {
    return (first.status() == Status.ENDED) == (second.status() == Status.ENDED)
        && first.withStatus(second.status()).equals(second);
  }
}
