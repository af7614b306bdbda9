package dev.tagyard.contract;

import java.util.Optional;

/**
 * All that an adapter supplies to be tested and evaluated. The evaluation finds factories with
 * {@link java.util.ServiceLoader}.
 */
public interface StoreFactory {
  /** What reports call this store, such as {@code PostgreSQL}. */
  String name();

  /** Reserves an empty place for a store. It may block, and may start a server. */
  Sandbox newSandbox();

  /** How much work the contracts do. A slow emulator may ask for less. */
  default Sizes sizes() {
    return Sizes.FULL;
  }

  /** The same factory on the server at a user's URL, or nothing if the scheme is not its own. */
  default Optional<StoreFactory> at(String url) {
    return Optional.empty();
  }

  /** Whether the server only imitates the store, so that its times say nothing. */
  default boolean isEmulator() {
    return false;
  }

  /** Whether a commit wakes the listeners on other nodes. The contracts then require that. */
  default boolean sendsWakeUps() {
    return false;
  }
}
