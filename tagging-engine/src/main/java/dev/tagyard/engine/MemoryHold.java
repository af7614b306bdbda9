package dev.tagyard.engine;

/**
 * Memory that a server holds for one call, such as its body or its reply, counted in the budget
 * that the engine's own work draws on. Close it when the call is over.
 */
public interface MemoryHold extends AutoCloseable {
  /** Counts more bytes, or throws {@code overloaded}. */
  void grow(long bytes);

  /** Counts what a read has answered with, and returns it; or throws {@code overloaded}. */
  <T> T keep(T answer);

  @Override
  void close();
}
