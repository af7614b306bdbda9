package dev.tagyard.contract;

/** All that an adapter supplies to be tested and evaluated. */
public interface StoreFactory {
  /** What reports call this store, such as {@code PostgreSQL}. */
  String name();

  /** Reserves an empty place for a store. It may block, and may start a server. */
  Sandbox newSandbox();

  /** How much work the contracts do. A slow emulator may ask for less. */
  default Sizes sizes() {
    return Sizes.FULL;
  }
}
