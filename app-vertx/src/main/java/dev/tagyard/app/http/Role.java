package dev.tagyard.app.http;

/** What a caller may do. Each role may do all that the ones before it may. */
public enum Role {
  /** Needs no credentials. */
  OPEN,
  READER,
  TAGGER,
  WRITER,
  ADMIN;

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
