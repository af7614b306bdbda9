package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.search.Token.Kind;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a query into tokens lazily, so that an error is reported before the rest is read. */
final class QueryLexer {
  static final String CURLY_QUOTES = "“”„";

  private static final int END = -1;
  private static final String WORD_CHARACTER = "[^\\p{IsWhite_Space}()\"]";
  private static final Pattern COMPARATOR = Pattern.compile("[<>]=?");

  /**
   * The key of a comparison that has no space before its operator. It takes a value that looks like
   * a number or a date, or an operator with "=", so that {@code a->b} and {@code i<3u} are names.
   */
  private static final Pattern JOINED_KEY =
      Pattern.compile(
          "[%1$s&&[^<>]]++(?=[<>]=?\\p{IsWhite_Space}*+[-+.]*+\\d[-+.,:/\\dTZ]*+(?!%1$s)|[<>]=[%1$s&&[^<>=]]*+(?!%1$s))"
              .formatted(WORD_CHARACTER));

  private final String query;
  private int index;
  private int position;
  private boolean afterText;

  QueryLexer(String query) {
    this.query = query;
  }

  Token next() {
    while (peek() != END && Text.isSpace(peek())) {
      take();
    }
    Token token = read();
    afterText = token.isText();
    return token;
  }

  private Token read() {
    int start = position;
    if (peek() == '"' || CURLY_QUOTES.indexOf(peek()) >= 0) {
      return token(Kind.QUOTED, quoted(), start);
    }
    String comparator = afterText ? takeMatch(COMPARATOR) : "";
    if (!comparator.isEmpty()) {
      return token(Kind.COMPARATOR, comparator, start);
    }
    return switch (peek()) {
      case END -> token(Kind.END, "", start);
      case '(' -> token(Kind.OPEN, Character.toString(take()), start);
      case ')' -> token(Kind.CLOSE, Character.toString(take()), start);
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
    Matcher key = JOINED_KEY.matcher(query).region(from, query.length());
    if (key.lookingAt()) {
      index = key.end();
      position = start + query.codePointCount(from, index);
      return token(Kind.WORD, key.group(), start);
    }
    return token(kindOf(word), word, start);
  }

  static Kind kindOf(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "and" -> Kind.AND;
      case "or" -> Kind.OR;
      case "not" -> Kind.NOT;
      default -> Kind.WORD;
    };
  }

  /** Between two straight quotes, a curly one is part of the name. */
  private String quoted() {
    int opening = position;
    boolean straight = take() == '"' && query.indexOf('"', index) >= 0;
    var name = new StringBuilder();
    while (peek() != '"' && (straight || CURLY_QUOTES.indexOf(peek()) < 0)) {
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

  private Token token(Kind kind, String text, int start) {
    return new Token(kind, text, start, position);
  }

  /** Empty if the ASCII pattern does not match here. */
  private String takeMatch(Pattern pattern) {
    Matcher matcher = pattern.matcher(query).region(index, query.length());
    String text = matcher.lookingAt() ? matcher.group() : "";
    index += text.length();
    position += text.length();
    return text;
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
