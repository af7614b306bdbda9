package dev.tagyard.app.http;

import dev.tagyard.domain.Words;
import java.util.Optional;
import java.util.stream.Stream;

/** What a caller may do. Each role may do all that the ones before it may. */
public enum Role {
  /** Needs no credentials. */
  OPEN,
  READER,
  TAGGER,
  WRITER,
  ADMIN;

  /** The role that a key or a token gives by this word. */
  public static Optional<Role> named(String word) {
    return Stream.of(READER, TAGGER, WRITER, ADMIN)
        .filter(role -> Words.of(role).equals(word))
        .findFirst();
  }

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
