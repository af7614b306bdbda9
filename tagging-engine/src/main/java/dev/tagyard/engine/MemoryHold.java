package dev.tagyard.engine;

/**
 * Memory that a server uses for one call, such as its body or its reply. It counts against the
 * engine's work memory. Close it when the call ends.
 */
public interface MemoryHold extends AutoCloseable {
  /** Reserves more bytes, or throws {@code overloaded}. */
  void grow(long bytes);

  /** Reserves the estimated size of a result, and returns it; or throws {@code overloaded}. */
  <T> T charge(T answer);

  @Override
  void close();
}
