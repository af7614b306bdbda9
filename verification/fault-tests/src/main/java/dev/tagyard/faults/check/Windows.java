package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.Write;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;

/** Places calls in the feed by real time. No node's clock has a part in it. */
final class Windows {
  private final NavigableMap<Long, Long> acknowledgedBy = new TreeMap<>();
  private final NavigableMap<Long, Long> unwrittenAt = new TreeMap<>();

  /**
   * The sequences at which a call may have taken effect: from the last write acknowledged before it
   * began, to just short of the first write sent after it ended.
   */
  record Window(long from, long to) {}

  Windows(Collection<Write> writes, Replay replay) {
    for (Write write : writes) {
      List<Event> events = replay.eventsOf(write);
      if (!events.isEmpty()) {
        unwrittenAt.merge(write.span().began(), events.get(0).sequence(), Math::min);
        if (write.outcome() == Write.Outcome.ACKNOWLEDGED) {
          acknowledgedBy.merge(
              write.span().ended(), events.get(events.size() - 1).sequence(), Math::max);
        }
      }
    }
    accumulate(acknowledgedBy, Math::max);
    accumulate(unwrittenAt.descendingMap(), Math::min);
  }

  Window of(Span span) {
    Map.Entry<Long, Long> before = acknowledgedBy.lowerEntry(span.began());
    Map.Entry<Long, Long> after = unwrittenAt.higherEntry(span.ended());
    return new Window(
        before == null ? 0 : before.getValue(),
        after == null ? Long.MAX_VALUE : after.getValue() - 1);
  }

  private static void accumulate(Map<Long, Long> sequences, LongBinaryOperator extreme) {
    Long soFar = null;
    for (Map.Entry<Long, Long> entry : sequences.entrySet()) {
      soFar = soFar == null ? entry.getValue() : extreme.applyAsLong(soFar, entry.getValue());
      entry.setValue(soFar);
    }
  }
}
