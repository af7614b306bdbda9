package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.View;
import dev.tagyard.faults.history.Write;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A write is in the feed whole and once, or not at all, and its caller was told the truth. */
record WriteCheck(
    String tenant, Replay replay, Windows windows, ReadCheck replies, Findings findings) {
  void write(Write write) {
    List<Event> events = replay.eventsOf(write);
    View reply = write.view();
    Optional<Version> shown =
        reply == null
            ? Optional.empty()
            : replies.view(write.intent().entity(), write.span(), reply);
    if (events.isEmpty()) {
      // With no event, it may yet have been right: there was nothing to remove.
      if (write.outcome() == Write.Outcome.ACKNOWLEDGED
          && statesLeftBy(write, shown).noneMatch(version -> fulfils(version, write))) {
        findings.add(
            promise(write, Promise.NO_ACKNOWLEDGED_WRITE_LOST),
            "%s: %s left no event",
            tenant,
            write);
      }
    } else if (write.outcome() == Write.Outcome.REFUSED) {
      findings.add(Promise.NO_REFUSED_WRITE_PRESENT, "%s: %s made %s", tenant, write, events);
    } else {
      landed(write, events);
    }
  }

  /** The reply to a repeat may show a later state than the write left. */
  private Stream<Version> statesLeftBy(Write write, Optional<Version> shown) {
    return write.repeated()
        ? replay.during(write.intent().entity(), windows.of(write.span())).stream()
        : shown.stream();
  }

  private static Promise promise(Write write, Promise ifSentOnce) {
    return write.repeated() ? Promise.KEYED_RETRIES_LAND_ONCE : ifSentOnce;
  }

  private void landed(Write write, List<Event> events) {
    long first = events.get(0).sequence();
    long last = events.get(events.size() - 1).sequence();
    long touched =
        events.stream()
            .map(event -> Optional.ofNullable(event.tagging()).map(Tagging::key))
            .distinct()
            .count();
    if (last - first + 1 != events.size() || touched != events.size()) {
      findings.add(
          promise(write, Promise.WRITES_APPLIED_ONCE_IN_ORDER),
          "%s: %s is not one run of changes: %s",
          tenant,
          write,
          events);
    }
    if (first <= windows.of(write.span()).from()) {
      findings.add(
          Promise.WRITES_APPLIED_ONCE_IN_ORDER,
          "%s: %s, at %d, precedes a write that was acknowledged before it",
          tenant,
          write,
          first);
    }
    if (!fulfils(replay.at(write.intent().entity(), last), write)
        || !events.stream().allMatch(event -> isAskedFor(event, write.intent()))) {
      findings.add(Promise.NO_WRITE_HALF_APPLIED, "%s: %s made %s", tenant, write, events);
    }
  }

  private static boolean isAskedFor(Event event, Write.Intent intent) {
    Tagging changed = event.tagging();
    if (changed == null) {
      return intent.kind() == Write.Kind.STATE && intent.entity().equals(event.stateOf());
    }
    if (!changed.key().entity().equals(intent.entity())) {
      return false;
    }
    if (event.deletes()
        && Tagging.isGrouped(changed.key().tag())
        && intent.tags().stream().anyMatch(Tagging::isGrouped)) {
      return !intent.tags().contains(changed.key().tag());
    }
    if (!changed.key().tagger().equals(intent.tagger())) {
      return false;
    }
    return intent.kind() == Write.Kind.REPLACE
        || intent.kind() == Write.Kind.STATE
        || intent.tags().contains(changed.key().tag());
  }

  private static boolean fulfils(Version version, Write write) {
    Write.Intent intent = write.intent();
    List<Tagging> own =
        version.taggings().stream()
            .filter(tagging -> tagging.key().tagger().equals(intent.tagger()))
            .toList();
    List<Tagging> named =
        own.stream().filter(tagging -> intent.tags().contains(tagging.key().tag())).toList();
    boolean written =
        named.size() == intent.tags().size()
            && named.stream().allMatch(tagging -> tagging.write().equals(write.id()));
    return switch (intent.kind()) {
      case APPLY -> written;
      case SCHEDULE -> written && named.stream().allMatch(Tagging::awaitsItsEnd);
      case REPLACE -> written && own.size() == named.size();
      case REMOVE -> named.isEmpty();
      case STATE -> write.id().equals(version.state());
    };
  }
}
