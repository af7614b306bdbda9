package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.port.Bound;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Members that are known without reading: whole ones, or all that start in some way. */
final class ListedSource implements Source {
  private final Axis axis;

  /** The position just after each. */
  private final Deque<Bound> ends;

  ListedSource(Axis axis, Collection<List<String>> starts) {
    this.axis = axis;
    this.ends =
        new ArrayDeque<>(
            starts.stream().map(parts -> new Bound(parts, false)).sorted(axis).toList());
  }

  @Override
  public Bound seek(Bound at) {
    while (!ends.isEmpty() && axis.compare(ends.getFirst(), at) <= 0) {
      ends.removeFirst();
    }
    return ends.isEmpty() ? Axis.END : axis.later(at, new Bound(ends.getFirst().parts(), true));
  }

  @Override
  public boolean holds(Bound at) {
    return seek(at).equals(at);
  }

  @Override
  public Stream<ScanSource> scans() {
    return Stream.empty();
  }
}
