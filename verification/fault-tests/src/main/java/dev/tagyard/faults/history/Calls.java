package dev.tagyard.faults.history;

import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one tenant's clients were told. Any thread may add to it. */
public record Calls(Collection<Write> writes, Collection<Read> reads, Collection<Search> searches) {
  public static Calls none() {
    return new Calls(
        new ConcurrentLinkedQueue<>(),
        new ConcurrentLinkedQueue<>(),
        new ConcurrentLinkedQueue<>());
  }
}
