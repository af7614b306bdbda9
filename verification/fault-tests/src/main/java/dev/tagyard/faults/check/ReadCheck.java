package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Search;
import dev.tagyard.faults.history.Span;
import dev.tagyard.faults.history.View;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Each answer must be a state that the feed passed through while its call was open. */
record ReadCheck(
    String tenant, Replay replay, Windows windows, Set<Long> midWrite, Findings findings) {
  /** Returns the version that the answer shows, if there is one. */
  Optional<Version> view(String entity, Span span, View view) {
    Windows.Window window = windows.of(span);
    Optional<Version> shown = identify(entity, view, window);
    if (shown.isEmpty()
        || shown.get().sequence() > window.to()
        || !shown.get().taggers().equals(view.taggers())
        || !Objects.equals(shown.get().state(), view.state())) {
      findings.add(
          Promise.READS_AGREE_WITH_THE_FEED,
          "%s: %s was shown in %s as %s; the feed has %s",
          tenant,
          entity,
          window,
          view,
          shown);
      return Optional.empty();
    }
    long sequence = shown.get().sequence();
    if (sequence < replay.at(entity, window.from()).sequence()) {
      findings.add(
          Promise.NO_STALE_READ,
          "%s: %s was shown as of %d after %d was acknowledged",
          tenant,
          entity,
          sequence,
          window.from());
    }
    if (midWrite.contains(sequence)) {
      findings.add(
          Promise.NO_WRITE_HALF_APPLIED,
          "%s: %s was shown as of %d, in the middle of a write",
          tenant,
          entity,
          sequence);
    }
    return shown;
  }

  /** An entity with no taggings or state names no event, so any such version will do. */
  private Optional<Version> identify(String entity, View view, Windows.Window window) {
    String latest = view.latestEventId();
    if (latest != null) {
      return replay.event(latest).map(event -> replay.at(entity, event.sequence()));
    }
    return replay.during(entity, window).stream()
        .filter(version -> version.isEmpty() && !midWrite.contains(version.sequence()))
        .findFirst()
        .or(() -> Optional.of(Version.EMPTY));
  }

  /** A search may see part of a write that overlaps it, so each of its tags is judged alone. */
  void search(Search search) {
    Windows.Window window = windows.of(search.span());
    Set<String> entities = new HashSet<>(replay.entities());
    entities.addAll(search.found());
    for (String entity : entities) {
      if (!explains(replay.during(entity, window), search, entity)) {
        boolean onceTrue =
            explains(replay.during(entity, new Windows.Window(0, window.to())), search, entity);
        findings.add(
            onceTrue ? Promise.NO_STALE_READ : Promise.READS_AGREE_WITH_THE_FEED,
            "%s: '%s AND NOT %s' in %s wrongly %s %s",
            tenant,
            search.with(),
            search.without(),
            window,
            search.found().contains(entity) ? "found" : "missed",
            entity);
      }
    }
  }

  private static boolean explains(Collection<Version> versions, Search search, String entity) {
    Predicate<Version> hasWanted = version -> version.has(search.with());
    Predicate<Version> hasBarred = version -> version.has(search.without());
    return search.found().contains(entity)
        ? versions.stream().anyMatch(hasWanted) && versions.stream().anyMatch(hasBarred.negate())
        : versions.stream().anyMatch(hasWanted.negate().or(hasBarred));
  }
}
