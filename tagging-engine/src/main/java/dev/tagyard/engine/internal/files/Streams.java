package dev.tagyard.engine.internal.files;

import dev.tagyard.engine.internal.support.Pager;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Ways to go through a stream once without holding all of it. */
public final class Streams {
  private Streams() {}

  /** The items, in lists of at most {@code size}. */
  public static <T> Stream<List<T>> chunks(Stream<T> items, int size) {
    Iterator<T> rest = items.iterator();
    return Pager.stream(
        size,
        last -> {
          List<T> chunk = new ArrayList<>();
          while (chunk.size() < size && rest.hasNext()) {
            chunk.add(rest.next());
          }
          return chunk;
        });
  }

  /** The items, for a {@code for} loop. */
  @SuppressWarnings("StreamToIterable")
  public static <T> Iterable<T> each(Stream<T> items) {
    return items::iterator;
  }
}
