package dev.tagyard.domain.search;

import dev.tagyard.domain.Text;

/**
 * One token of a query.
 *
 * @param text without its quotes and escapes
 * @param position in code points from 0
 * @param end the position after it
 */
record Token(Kind kind, String text, int position, int end) {
  enum Kind {
    WORD,
    QUOTED,
    COMPARATOR,
    AND,
    OR,
    NOT,
    OPEN,
    CLOSE,
    END
  }

  boolean isText() {
    return kind == Kind.WORD || kind == Kind.QUOTED;
  }

  /** How a message refers to it. */
  String describe() {
    return kind == Kind.END ? "the end of the query" : Text.quote(text);
  }
}
