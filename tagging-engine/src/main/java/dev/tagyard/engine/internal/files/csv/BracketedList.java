package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Text;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parses a list as Stack Exchange ({@code <a><b>}), Python or JSON ({@code ['a', "b"]}, or a
 * tuple), NumPy ({@code ['a' 'b']}) and PostgreSQL ({@code {a,"b c"}}) write it.
 */
final class BracketedList {
  private final String text;
  private final int end;
  private int position = 1;

  private BracketedList(String text) {
    this.text = text;
    this.end = text.length() - 1;
  }

  /** The items of a trimmed cell; empty if it is not such a list, as {@code [draft]} is not. */
  static Optional<List<String>> parse(String cell) {
    if (isEnclosed(cell, '<', '>')) {
      List<String> items = List.of(cell.substring(1, cell.length() - 1).split(">\\s*+<", -1));
      return items.stream().anyMatch(item -> item.isEmpty() || holdsAny(item, "<>"))
          ? Optional.empty()
          : Optional.of(items);
    }
    boolean braces = isEnclosed(cell, '{', '}');
    return braces || isEnclosed(cell, '[', ']') || isEnclosed(cell, '(', ')')
        ? new BracketedList(cell).items(braces)
        : Optional.empty();
  }

  private static boolean isEnclosed(String cell, char open, char close) {
    return cell.length() > 1 && cell.charAt(0) == open && cell.charAt(cell.length() - 1) == close;
  }

  private Optional<List<String>> items(boolean allowsBare) {
    List<String> items = new ArrayList<>();
    while (skipSpaces()) {
      int start = position;
      String item = quoted();
      if (item == null && allowsBare) {
        position = start;
        item = bare();
      }
      if (item == null) {
        return Optional.empty();
      }
      items.add(item);
      if (text.charAt(position) == ',') {
        position++;
      }
    }
    return Optional.of(items);
  }

  /** Null unless a whole item in quotes is here. It stops at the comma or the item after it. */
  private @Nullable String quoted() {
    if (text.startsWith("u'", position) || text.startsWith("u\"", position)) {
      position++;
    }
    char quote = text.charAt(position++);
    if (!isQuote(quote)) {
      return null;
    }
    var item = new StringBuilder();
    while (position < end && text.charAt(position) != quote) {
      char next = text.charAt(position++);
      if (next == '\\' && position < end) {
        item.appendCodePoint(escaped());
      } else {
        item.append(next);
      }
    }
    boolean closed = position++ < end;
    return closed && isAtEndOfItem() ? item.toString() : null;
  }

  private boolean isAtEndOfItem() {
    int closed = position;
    return !skipSpaces()
        || text.charAt(position) == ','
        || (position > closed && isQuote(text.charAt(position)));
  }

  private static boolean isQuote(char character) {
    return character == '"' || character == '\'';
  }

  private int escaped() {
    char kind = text.charAt(position++);
    return switch (kind) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'x' -> hexadecimal(2, kind);
      case 'u' -> hexadecimal(4, kind);
      case 'U' -> hexadecimal(8, kind);
      default -> kind;
    };
  }

  private int hexadecimal(int length, char otherwise) {
    String digits = text.substring(position, Math.min(end, position + length));
    if (digits.length() < length
        || !digits.chars().allMatch(HexFormat::isHexDigit)
        || !Character.isValidCodePoint(HexFormat.fromHexDigits(digits))) {
      return otherwise;
    }
    position += length;
    return HexFormat.fromHexDigits(digits);
  }

  /** In an array, PostgreSQL quotes the word NULL unless it is a null. */
  private @Nullable String bare() {
    int comma = text.indexOf(',', position);
    int stop = comma < 0 ? end : comma;
    String item = Text.trim(text.substring(position, stop));
    position = stop;
    return holdsAny(item, "{}\"") ? null : item.equals("NULL") ? "" : item;
  }

  /** Returns whether anything is left. */
  private boolean skipSpaces() {
    while (position < end && Text.isSpace(text.charAt(position))) {
      position++;
    }
    return position < end;
  }

  private static boolean holdsAny(String item, String characters) {
    return characters.chars().anyMatch(c -> item.indexOf(c) >= 0);
  }
}
