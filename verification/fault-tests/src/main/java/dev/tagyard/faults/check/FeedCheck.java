package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Deliveries;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Remains;
import dev.tagyard.faults.history.Tagging;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The feed against itself, the stored taggings and a webhook's deliveries. */
record FeedCheck(String tenant, Remains remains, Replay replay, Findings findings) {
  void numbering() {
    long last = 0;
    Set<String> ids = new HashSet<>();
    for (Event event : remains.feed()) {
      if (event.sequence() != last + 1 || !ids.add(event.id())) {
        findings.add(Promise.FEED_GAPLESS, "%s: after %d comes %s", tenant, last, event);
      }
      last = event.sequence();
    }
    if (last != remains.head()) {
      findings.add(
          Promise.FEED_GAPLESS,
          "%s: the feed ends at %d, and its head is %d",
          tenant,
          last,
          remains.head());
    }
  }

  void steps() {
    for (Event event : remains.feed()) {
      Tagging changed = event.tagging();
      if (changed != null) {
        Tagging.Key key = changed.key();
        step(event, replay.at(key.entity(), event.sequence() - 1).find(key).orElse(null));
      }
    }
  }

  private void step(Event event, @Nullable Tagging before) {
    Instant end = before != null && before.awaitsItsEnd() ? before.endsAt() : null;
    if (event.isAnEnd()) {
      if (!event.time().equals(end)) {
        findings.add(Promise.EACH_END_ONCE, "%s: %s ends %s", tenant, event, before);
      }
    } else if (end != null && !event.time().isBefore(end)) {
      findings.add(
          Promise.EACH_END_ONCE, "%s: %s passes over the end of %s", tenant, event, before);
    } else if (event.type().equals("tagging.applied")
        ? before != null && before.status() != Tagging.Status.ENDED
        : before == null) {
      findings.add(
          Promise.FEED_REPLAYS_TO_THE_STATE, "%s: %s cannot follow %s", tenant, event, before);
    }
  }

  void finalState() {
    Set<Tagging> replayed = replay.finalState();
    for (Tagging tagging : replayed) {
      if (!remains.taggings().contains(tagging)) {
        findings.add(
            Promise.FEED_REPLAYS_TO_THE_STATE, "%s: only the feed has %s", tenant, tagging);
      }
      if (tagging.awaitsItsEnd()) {
        findings.add(Promise.EACH_END_ONCE, "%s: %s never ended", tenant, tagging);
      }
    }
    for (Tagging tagging : remains.taggings()) {
      if (!replayed.contains(tagging)) {
        findings.add(
            Promise.FEED_REPLAYS_TO_THE_STATE, "%s: only the store has %s", tenant, tagging);
      }
    }
  }

  /** A stream that resumes from its last id has neither gaps nor repeats. */
  void stream(List<String> eventIds) {
    int differs =
        Arrays.mismatch(remains.feed().stream().map(Event::id).toArray(), eventIds.toArray());
    if (differs >= 0) {
      findings.add(
          Promise.STREAMS_EQUAL_THE_FEED,
          "%s: the feed has %d events and the stream had %d; the first %d agree",
          tenant,
          remains.feed().size(),
          eventIds.size(),
          differs);
    }
  }

  /** Repeats are allowed. First arrivals must be exactly the feed's matching events. */
  void deliveries(Deliveries deliveries) {
    List<String> due =
        remains.feed().stream()
            .filter(
                event ->
                    event.tagging() != null && event.tagging().key().tag().equals(deliveries.tag()))
            .map(Event::id)
            .toList();
    List<String> arrived = deliveries.eventIds().stream().distinct().toList();
    int differs = Arrays.mismatch(due.toArray(), arrived.toArray());
    if (differs >= 0) {
      findings.add(
          Promise.WEBHOOKS_DELIVERED_IN_ORDER,
          "%s: %d events were due and %d arrived; the first %d agree",
          tenant,
          due.size(),
          arrived.size(),
          differs);
    }
  }
}
