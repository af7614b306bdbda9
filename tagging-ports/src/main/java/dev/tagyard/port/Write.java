package dev.tagyard.port;

/**
 * What a commit does to one key.
 *
 * @param value text of at most 350 KiB with no U+0000, which a store keeps exactly; empty in an
 *     index, and for a deletion
 */
public record Write(Kind kind, StoreKey key, String value) {
  /** A store may treat an insertion as a put. */
  public enum Kind {
    /** The key is known to be absent. */
    INSERT,
    /** The key may be there or not. */
    PUT,
    /** The key may be there or not. */
    DELETE
  }

  public static Write insert(StoreKey key, String value) {
    return new Write(Kind.INSERT, key, value);
  }

  public static Write put(StoreKey key, String value) {
    return new Write(Kind.PUT, key, value);
  }

  public static Write delete(StoreKey key) {
    return new Write(Kind.DELETE, key, "");
  }

  public boolean isDelete() {
    return kind == Kind.DELETE;
  }
}
