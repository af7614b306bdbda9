package dev.tagyard.engine.internal.query.index;

import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This node's recent commits, from which an index can catch up without reading the log. */
final class LocalCommits {
  private static final int MAX_BYTES = 4_000_000;
  private static final int LINK_BYTES = 500;

  /** A commit without events has no update: the indexes of other nodes never see it either. */
  private record Link(String baseVersion, @Nullable IndexUpdate update, long bytes) {
    static Link of(Commit commit) {
      IndexUpdate update = commit.events().isEmpty() ? null : IndexUpdate.of(commit);
      return new Link(
          commit.base().version(), update, LINK_BYTES + (update == null ? 0 : update.bytes()));
    }
  }

  /** Keyed by the resulting version: after a failover, one base version can have two successors. */
  private final Map<String, Link> oldestFirst = new LinkedHashMap<>();

  private long bytes;

  void remember(Commit commit) {
    // During a restore or an erasure, records change without events.
    if (commit.base().phase() == Head.Phase.OPEN && commit.next().phase() == Head.Phase.OPEN) {
      add(commit.next().version(), Link.of(commit));
    }
  }

  /** The updates that lead from a version to a head, if all of those commits are remembered. */
  synchronized Optional<Collection<IndexUpdate>> between(@Nullable String version, Head head) {
    Deque<IndexUpdate> updates = new ArrayDeque<>();
    for (String at = head.version(); !at.equals(version); ) {
      Link link = oldestFirst.get(at);
      if (link == null) {
        return Optional.empty();
      }
      if (link.update() != null) {
        updates.addFirst(link.update());
      }
      at = link.baseVersion();
    }
    return Optional.of(updates);
  }

  private synchronized void add(String version, Link link) {
    oldestFirst.put(version, link);
    bytes += link.bytes();
    for (Iterator<Link> oldest = oldestFirst.values().iterator(); bytes > MAX_BYTES; ) {
      bytes -= oldest.next().bytes();
      oldest.remove();
    }
  }
}
