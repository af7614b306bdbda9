package dev.tagyard.port;

import java.util.List;

/**
 * One end of a range. It is compared with as many of a key's parts as it has, so an exclusive bound
 * of one part passes over every key that starts with that part.
 *
 * @param parts at least one, following the range's prefix
 */
public record Bound(List<String> parts, boolean inclusive) {
  public static Bound including(String... parts) {
    return new Bound(List.of(parts), true);
  }

  public static Bound excluding(String... parts) {
    return new Bound(List.of(parts), false);
  }
}
