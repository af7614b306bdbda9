package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.port.Bound;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A source that needs no read: the members that equal, or start with, one of the given keys. */
final class ListedSource implements Source {
  private final KeyOrder keyOrder;

  /** The position just after each key. */
  private final Deque<Bound> ends;

  ListedSource(KeyOrder keyOrder, Collection<List<String>> starts) {
    this.keyOrder = keyOrder;
    this.ends =
        new ArrayDeque<>(
            starts.stream().map(parts -> new Bound(parts, false)).sorted(keyOrder).toList());
  }

  @Override
  public Bound seek(Bound at) {
    while (!ends.isEmpty() && keyOrder.compare(ends.getFirst(), at) <= 0) {
      ends.removeFirst();
    }
    return ends.isEmpty()
        ? KeyOrder.END
        : keyOrder.later(at, new Bound(ends.getFirst().parts(), true));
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
