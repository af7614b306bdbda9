package dev.tagyard.app.wiring;

import dev.tagyard.port.Store;
import dev.tagyard.port.StoreException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import javax.inject.Inject;

/** Picks the adapter for a store's URL by its scheme. */
public final class Stores {
  /** Opens the stores of one scheme. */
  @FunctionalInterface
  interface Adapter {
    Store open(String url);
  }

  private final Map<String, Adapter> adapters;

  @Inject
  Stores(Map<String, Adapter> adapters) {
    this.adapters = adapters;
  }

  /**
   * Opens a store, which the caller closes. Blocks.
   *
   * @throws StoreException if the URL is not valid or the store cannot be reached
   */
  public Store open(String url) {
    int colon = url.indexOf(':');
    Adapter adapter =
        colon < 0 ? null : adapters.get(url.substring(0, colon).toLowerCase(Locale.ROOT));
    if (adapter == null) {
      // The URL may hold a password, so the message does not repeat it.
      throw new StoreException(
          "the store URL has no known scheme; start it with one of "
              + String.join(", ", new TreeSet<>(adapters.keySet()))
              + ", as in sqlite:tagyard.db");
    }
    return adapter.open(url);
  }
}
