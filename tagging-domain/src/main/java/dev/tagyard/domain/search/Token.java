package dev.tagyard.domain.search;

import dev.tagyard.domain.Text;

/**
 * One token of a query: a name, a keyword or a parenthesis.
 *
 * @param text without its quotes and escapes
 * @param position in code points from 0
 */
record Token(Kind kind, String text, int position) {
  enum Kind {
    NAME,
    AND,
    OR,
    NOT,
    OPEN,
    CLOSE,
    END
  }

  /** How a message refers to it. */
  String describe() {
    return kind == Kind.END ? "the end of the query" : Text.quote(text);
  }
}
