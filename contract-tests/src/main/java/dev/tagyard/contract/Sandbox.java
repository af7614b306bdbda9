package dev.tagyard.contract;

import dev.tagyard.contract.cost.Meter;
import dev.tagyard.port.Store;
import java.util.Optional;
import java.util.OptionalLong;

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

  /** The server's version and how durably it writes, for a report. It holds no password. */
  default String describe() {
    return "not described";
  }

  /** The bytes that the server holds for this sandbox, if it can tell. */
  default OptionalLong storedBytes() {
    return OptionalLong.empty();
  }

  /**
   * Opens a store that tells the meter of each request to its server. Without one, the evaluation
   * counts each call of a port as a request.
   */
  default Optional<Store> openMetered(Meter meter) {
    return Optional.empty();
  }

  /**
   * Removes all that was stored here, and nothing else. Its stores are closed first, by callers.
   */
  @Override
  void close();
}
