package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.search.Token.Kind;
import java.util.Locale;

/** Splits a query into tokens lazily, so that an error is reported before the rest is read. */
final class QueryLexer {
  private static final int END = -1;

  private final String query;
  private int index;
  private int position;

  QueryLexer(String query) {
    this.query = query;
  }

  Token next() {
    while (peek() != END && Text.isSpace(peek())) {
      take();
    }
    int start = position;
    return switch (peek()) {
      case END -> new Token(Kind.END, "", start);
      case '(' -> new Token(Kind.OPEN, Character.toString(take()), start);
      case ')' -> new Token(Kind.CLOSE, Character.toString(take()), start);
      case '"' -> new Token(Kind.NAME, quoted(), start);
      default -> word();
    };
  }

  private Token word() {
    int start = position;
    int from = index;
    while (peek() != END && !Text.isSpace(peek()) && "()\"".indexOf(peek()) < 0) {
      take();
    }
    String word = query.substring(from, index);
    Kind kind =
        switch (word.toLowerCase(Locale.ROOT)) {
          case "and" -> Kind.AND;
          case "or" -> Kind.OR;
          case "not" -> Kind.NOT;
          default -> Kind.NAME;
        };
    return new Token(kind, word, start);
  }

  private String quoted() {
    int opening = position;
    take();
    var name = new StringBuilder();
    while (peek() != '"') {
      if (peek() == END) {
        throw Code.INVALID_QUERY.refusal("a quote is never closed; add the closing \"").at(opening);
      }
      name.appendCodePoint(peek() == '\\' ? escaped() : take());
    }
    take();
    return name.toString();
  }

  private int escaped() {
    int backslash = position;
    take();
    if (peek() != '"' && peek() != '\\') {
      throw Code.INVALID_QUERY
          .refusal("a backslash in quotes must come before \" or \\; write \\\\ for a backslash")
          .at(backslash);
    }
    return take();
  }

  private int peek() {
    return index < query.length() ? query.codePointAt(index) : END;
  }

  private int take() {
    int codePoint = query.codePointAt(index);
    index += Character.charCount(codePoint);
    position++;
    return codePoint;
  }
}
