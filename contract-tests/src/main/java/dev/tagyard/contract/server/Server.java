package dev.tagyard.contract.server;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server that tests may use. One that was started for them ends with the JVM at the latest. */
@FunctionalInterface
public interface Server extends AutoCloseable {
  /** Its address, as a store URL that names no sandbox. */
  String url();

  /** Its address with a parameter, such as a sandbox's name, in place of any that it has. */
  default String urlWith(String name, String value) {
    String[] sides = url().split("\\?", 2);
    Stream<String> others =
        Stream.of(sides)
            .skip(1)
            .flatMap(Pattern.compile("&")::splitAsStream)
            .filter(pair -> !pair.isEmpty() && !pair.startsWith(name + "="));
    return sides[0]
        + Stream.concat(others, Stream.of(name + "=" + value))
            .collect(Collectors.joining("&", "?", ""));
  }

  /** Ends it, if it was started for the tests. */
  @Override
  default void close() {}

  /** A server that was started for the tests, and that {@code stop} ends. */
  static Server started(String url, Runnable stop) {
    return new Server() {
      @Override
      public String url() {
        return url;
      }

      @Override
      public void close() {
        stop.run();
      }
    };
  }
}
