package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entity just after one event, or with the sequence 0, before any.
 *
 * @param state the id of the write that set its state
 */
record Version(long sequence, List<Tagging> taggings, @Nullable String state) {
  static final Version EMPTY = new Version(0, List.of(), null);

  Optional<Tagging> find(Tagging.Key key) {
    return taggings.stream().filter(tagging -> tagging.key().equals(key)).findAny();
  }

  Version after(Event event, Tagging changed) {
    List<Tagging> next = new ArrayList<>(taggings);
    next.removeIf(tagging -> tagging.key().equals(changed.key()));
    if (!event.deletes()) {
      next.add(changed);
    }
    return new Version(event.sequence(), List.copyOf(next), state);
  }

  Version afterStateWrite(Event event) {
    return new Version(event.sequence(), taggings, event.actor());
  }

  boolean isEmpty() {
    return taggings.isEmpty() && state == null;
  }

  Set<String> tagsFrom(String tagger) {
    return taggings.stream()
        .map(Tagging::key)
        .filter(key -> key.tagger().equals(tagger))
        .map(Tagging.Key::tag)
        .collect(Collectors.toSet());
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
