package dev.tagyard.contract;

import dev.tagyard.port.Store;

/**
 * A schema, table, key prefix or file that nothing else uses. It holds nothing until the first
 * store is opened on it. Every method may block.
 */
public interface Sandbox extends AutoCloseable {
  /** Opens one more store here, as another node would. It is thread-safe. The caller closes it. */
  Store open();

  /** The store URL with which another process reaches this sandbox. */
  String url();

  /** Overwrites the format version that opening recorded, as another release would have. */
  void stampFormat(int format);

  /**
   * Removes all that was stored here, and nothing else. Its stores are closed first, by callers.
   */
  @Override
  void close();
}
