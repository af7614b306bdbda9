package dev.tagyard.postgres;

import dev.tagyard.port.StoreUrl;
import java.util.List;
import java.util.Optional;

/** Reads a store URL's parameters, and refuses a value that is not allowed. */
final class UrlParameters {
  private UrlParameters() {}

  /** A parameter that must be one of {@code words}. */
  static Optional<String> choice(StoreUrl url, String name, String... words) {
    Optional<String> word = url.parameter(name);
    if (word.isPresent() && !List.of(words).contains(word.get())) {
      throw url.invalid("has an unknown " + name + "; use one of " + String.join(", ", words));
    }
    return word;
  }

  /** A parameter that must be a whole number in a range. */
  static Optional<Integer> number(StoreUrl url, String name, int least, int most) {
    return url.parameter(name)
        .map(
            digits -> {
              int number = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
              if (number < least || number > most) {
                throw url.invalid("has an invalid " + name + "; use " + least + " to " + most);
              }
              return number;
            });
  }
}
