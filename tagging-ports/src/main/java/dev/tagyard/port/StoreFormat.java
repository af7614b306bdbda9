package dev.tagyard.port;

/** The version of the stored data's layout, which all stores share. */
public final class StoreFormat {
  public static final int CURRENT = 2;

  private StoreFormat() {}

  /** Throws if this release cannot read data in format {@code found}, naming {@code store}. */
  public static void requireReadable(int found, String store) {
    if (found > CURRENT) {
      throw new StoreException(
          store
              + " holds format "
              + found
              + ", and this release reads up to format "
              + CURRENT
              + "; upgrade Tagyard");
    }
  }
}
