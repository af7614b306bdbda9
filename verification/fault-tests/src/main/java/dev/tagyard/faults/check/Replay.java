package dev.tagyard.faults.check;

import static java.util.Objects.requireNonNull;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every version of every entity, rebuilt from the feed alone. */
final class Replay {
  private final Map<String, NavigableMap<Long, Version>> versions = new HashMap<>();
  private final Map<String, Event> byId = new HashMap<>();
  private final Map<String, List<Event>> byActor = new HashMap<>();

  Replay(List<Event> feed) {
    String actor = "";
    for (Event event : feed) {
      byId.put(event.id(), event);
      // A rule fires in the commit of its cause, so its events belong to the write before them.
      actor = event.isByARule() ? actor : event.actor();
      byActor.computeIfAbsent(actor, unused -> new ArrayList<>()).add(event);
      Tagging changed = event.tagging();
      if (changed != null) {
        NavigableMap<Long, Version> timeline = timeline(changed.key().entity());
        timeline.put(event.sequence(), timeline.lastEntry().getValue().after(event, changed));
      } else if (event.stateOf() != null) {
        NavigableMap<Long, Version> timeline = timeline(event.stateOf());
        timeline.put(event.sequence(), timeline.lastEntry().getValue().afterStateWrite(event));
      }
    }
  }

  Set<String> entities() {
    return Set.copyOf(versions.keySet());
  }

  Optional<Event> event(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  List<Event> eventsOf(Write write) {
    return byActor.getOrDefault(write.id(), List.of());
  }

  Version at(String entity, long sequence) {
    return requireNonNull(timeline(entity).floorEntry(sequence)).getValue();
  }

  /** The versions that were current at some point of the window. */
  Collection<Version> during(String entity, Windows.Window window) {
    long first = at(entity, window.from()).sequence();
    return timeline(entity).subMap(first, true, Math.max(first, window.to()), true).values();
  }

  Set<Tagging> finalState() {
    return versions.values().stream()
        .flatMap(timeline -> timeline.lastEntry().getValue().taggings().stream())
        .collect(Collectors.toSet());
  }

  private NavigableMap<Long, Version> timeline(String entity) {
    return versions.computeIfAbsent(entity, unused -> new TreeMap<>(Map.of(0L, Version.EMPTY)));
  }
}
