package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.internal.files.Lines;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file's header row, and the position of each column in it. */
final class Header {
  private static final char[] SEPARATORS = {',', ';', '\t'};
  private static final int MAX_TITLE_LINES = 100;
  private static final int MAX_COLUMNS = 16_384;
  private static final int HEADINGS_SHOWN = 12;

  private final long line;
  private final char separator;
  private final List<String> headings;
  private final Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);

  private Header(long line, char separator, List<String> cells, Map<Column, String> renamed) {
    this.line = line;
    this.separator = separator;
    List<String> trimmed = cells.stream().limit(MAX_COLUMNS).map(Text::trim).toList();
    int width = trimmed.size();
    while (width > 0 && trimmed.get(width - 1).isEmpty()) {
      width--;
    }
    this.headings = trimmed.subList(0, width);
    renamed.forEach((column, heading) -> positions.put(column, positionsOf(heading)));
    Set<Integer> taken = positions.values().stream().flatMap(List::stream).collect(toSet());
    for (Column column : Column.values()) {
      positions.computeIfAbsent(
          column,
          unused ->
              positionsLike(column.toString()).stream().filter(i -> !taken.contains(i)).toList());
    }
  }

  /** Skips title rows up to the first row that names the needed columns, and leaves that unread. */
  static Header find(Lines lines, Set<Column> needed, Map<Column, String> renamed)
      throws IOException {
    Header nearest = null;
    int titles = 0;
    for (Optional<String> line = lines.next(); line.isPresent(); line = lines.next()) {
      if (line.get().chars().allMatch(c -> c == ',' || c == ';' || Text.isSpace(c))) {
        continue;
      }
      lines.unread(List.of(line.get()));
      for (char separator : SEPARATORS) {
        List<String> cells = new RowReader(lines, separator).peek();
        var candidate = new Header(lines.number() + 1, separator, cells, renamed);
        if (candidate.missing(needed).isEmpty()) {
          return candidate.requireEachOnce();
        }
        if (nearest == null || candidate.isNearerThan(nearest, needed)) {
          nearest = candidate;
        }
      }
      if (++titles > MAX_TITLE_LINES) {
        break;
      }
      lines.next();
    }
    throw nearest == null
        ? Code.INVALID_REQUEST.refusal(
            "the file is empty; its first row should name the columns %s", listed(needed.stream()))
        : nearest.incomplete(needed, renamed, lines.charset());
  }

  char separator() {
    return separator;
  }

  List<String> headings() {
    return headings;
  }

  /** A row's cell in a column, which is empty if the file or the row has none. */
  String cell(Row row, Column column) {
    List<Integer> found = positions(column);
    return found.isEmpty() || found.get(0) >= row.cells().size()
        ? ""
        : row.cells().get(found.get(0));
  }

  boolean isRepeatedBy(Row row) {
    return Stream.of(Column.ENTITY_ID, Column.TAG)
        .allMatch(column -> cell(row, column).equals(headings.get(positions(column).get(0))));
  }

  List<String> ignored() {
    return IntStream.range(0, headings.size())
        .filter(i -> positions.values().stream().noneMatch(found -> found.contains(i)))
        .mapToObj(headings::get)
        .filter(heading -> !heading.isEmpty())
        .map(heading -> new String(heading.getBytes(UTF_8), UTF_8))
        .toList();
  }

  private List<Integer> positions(Column column) {
    return positions.getOrDefault(column, List.of());
  }

  private List<Integer> positionsOf(String heading) {
    List<Integer> alike = positionsLike(heading);
    List<Integer> exact = alike.stream().filter(i -> headings.get(i).equals(heading)).toList();
    return exact.isEmpty() ? alike : exact;
  }

  private List<Integer> positionsLike(String heading) {
    return IntStream.range(0, headings.size())
        .filter(i -> Column.spellAlike(heading, headings.get(i)))
        .boxed()
        .toList();
  }

  private List<Column> missing(Set<Column> needed) {
    return needed.stream().filter(column -> positions(column).isEmpty()).toList();
  }

  private boolean isNearerThan(Header other, Set<Column> needed) {
    int lead = other.missing(needed).size() - missing(needed).size();
    return lead > 0 || (lead == 0 && other.headings.size() < 2 && headings.size() >= 2);
  }

  private Header requireEachOnce() {
    positions.forEach(
        (column, found) -> {
          if (found.size() > 1) {
            throw Code.INVALID_REQUEST.refusal(
                "line %d names %s more than once, as %s; rename all but one",
                line, column, listed(found.stream().map(headings::get).map(Text::quote)));
          }
        });
    return this;
  }

  private Refusal incomplete(Set<Column> needed, Map<Column, String> renamed, Charset charset) {
    if (headings.stream().anyMatch(cell -> Lines.isDamaged(cell) || cell.indexOf(0) >= 0)) {
      return Code.INVALID_REQUEST.refusal(
          "line %d is not text in %s; save the file as CSV in UTF-8, or name its encoding with the"
              + " option encoding",
          line, charset);
    }
    List<Column> missing = missing(needed);
    return Code.INVALID_REQUEST.refusal(
        "no row names the needed columns; the nearest is line %d, which has %s and lacks %s; %s",
        line,
        listed(headings.stream().limit(HEADINGS_SHOWN).map(Text::quote)),
        listed(missing.stream().map(c -> renamed.containsKey(c) ? Text.quote(renamed.get(c)) : c)),
        missing.stream().map(Header::adviceFor).collect(joining(", and ")));
  }

  private static String adviceFor(Column column) {
    return switch (column) {
      case TENANT -> "give the option tenant";
      case ENTITY_TYPE -> "give the option type";
      default -> "give the option column as " + column + "=HEADING";
    };
  }

  private static String listed(Stream<?> items) {
    return items.map(Object::toString).collect(joining(", "));
  }
}
