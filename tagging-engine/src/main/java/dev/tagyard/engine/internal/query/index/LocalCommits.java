package dev.tagyard.engine.internal.query.index;

import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Head;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This node's recent commits, from which an index can catch up without reading the log. */
final class LocalCommits {
  private static final int MAX_CHARS = 2_000_000;
  private static final int ENVELOPE_CHARS = 400;

  private record Link(String baseVersion, List<Envelope> events) {
    int chars() {
      return ENVELOPE_CHARS
          + events.stream().mapToInt(event -> ENVELOPE_CHARS + event.data().length()).sum();
    }
  }

  /** Keyed by the resulting version: after a failover, one base version can have two successors. */
  private final Map<String, Link> oldestFirst = new LinkedHashMap<>();

  private long chars;

  synchronized void remember(Commit commit) {
    // During a restore or an erasure, records change without events.
    if (commit.base().phase() == Head.Phase.OPEN && commit.next().phase() == Head.Phase.OPEN) {
      var link = new Link(commit.base().version(), commit.events());
      oldestFirst.put(commit.next().version(), link);
      chars += link.chars();
      for (Iterator<Link> oldest = oldestFirst.values().iterator(); chars > MAX_CHARS; ) {
        chars -= oldest.next().chars();
        oldest.remove();
      }
    }
  }

  /** The events that lead from a version to a head, if all of those commits are remembered. */
  synchronized Optional<List<Envelope>> between(@Nullable String version, Head head) {
    List<Link> latestFirst = new ArrayList<>();
    for (String at = head.version(); !at.equals(version); ) {
      Link link = oldestFirst.get(at);
      if (link == null) {
        return Optional.empty();
      }
      latestFirst.add(link);
      at = link.baseVersion();
    }
    List<Envelope> events = new ArrayList<>();
    for (int i = latestFirst.size() - 1; i >= 0; i--) {
      events.addAll(latestFirst.get(i).events());
    }
    return Optional.of(events);
  }
}
