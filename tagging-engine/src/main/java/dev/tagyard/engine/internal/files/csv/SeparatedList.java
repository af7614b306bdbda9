package dev.tagyard.engine.internal.files.csv;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Cuts a cell at a separator, except inside double quotes. A quote counts only around a whole item,
 * so that {@code 12" single} is ordinary text.
 */
final class SeparatedList {
  /** It starts only where a run does, so that a long run is read once. */
  private static final String WHITE_SPACE = "(?<!\\p{IsWhite_Space})\\p{IsWhite_Space}++";

  private final Pattern separator;

  /** In the separator, a space stands for any white space. */
  SeparatedList(String separator) {
    this.separator =
        Pattern.compile(
            Stream.of(separator.split(" +", -1))
                .map(part -> part.isEmpty() ? "" : Pattern.quote(part))
                .collect(joining(WHITE_SPACE)));
  }

  List<String> cut(String cell) {
    List<String> items = new ArrayList<>();
    Matcher next = separator.matcher(cell);
    int start = 0;
    while (start < cell.length()) {
      boolean found = next.find(start);
      int close = closingQuote(cell, start, found ? next.start() : cell.length());
      if (close >= 0) {
        found = next.find(close + 1);
        if (Text.trim(cell.substring(close + 1, found ? next.start() : cell.length())).isEmpty()) {
          items.add(cell.substring(cell.indexOf('"', start) + 1, close).replace("\"\"", "\""));
          start = found ? next.end() : cell.length();
          continue;
        }
        found = next.find(start);
      }
      items.add(cell.substring(start, found ? next.start() : cell.length()));
      start = found ? next.end() : cell.length();
    }
    return items;
  }

  /** Where the quote that opens an item closes; -1 if it has none, or it never does. */
  private static int closingQuote(String cell, int start, int end) {
    int open = start;
    while (open < end && Text.isSpace(cell.charAt(open))) {
      open++;
    }
    if (open == end || cell.charAt(open) != '"') {
      return -1;
    }
    int close = cell.indexOf('"', open + 1);
    while (close >= 0 && cell.startsWith("\"\"", close)) {
      close = cell.indexOf('"', close + 2);
    }
    return close;
  }
}
