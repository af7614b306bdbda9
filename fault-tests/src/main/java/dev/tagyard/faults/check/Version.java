package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entity just after one event, or with the sequence 0, before any. */
record Version(long sequence, List<Tagging> taggings) {
  static final Version EMPTY = new Version(0, List.of());

  Optional<Tagging> find(Tagging.Key key) {
    return taggings.stream().filter(tagging -> tagging.key().equals(key)).findAny();
  }

  Version after(Event event, Tagging changed) {
    List<Tagging> next = new ArrayList<>(taggings);
    next.removeIf(tagging -> tagging.key().equals(changed.key()));
    if (!event.deletes()) {
      next.add(changed);
    }
    return new Version(event.sequence(), List.copyOf(next));
  }

  boolean has(String tag) {
    return active().anyMatch(tag::equals);
  }

  Map<String, Integer> taggers() {
    return active().collect(Collectors.toMap(tag -> tag, tag -> 1, Integer::sum));
  }

  private Stream<String> active() {
    return taggings.stream()
        .filter(tagging -> tagging.status() == Tagging.Status.ACTIVE)
        .map(tagging -> tagging.key().tag());
  }
}
