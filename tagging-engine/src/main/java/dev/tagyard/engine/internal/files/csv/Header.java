package dev.tagyard.engine.internal.files.csv;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.internal.files.Lines;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file's header row, and the position of each column in it. */
final class Header {
  /** Those of an export. */
  static final List<String> EXPORTED =
      Stream.of(Column.values()).filter(it -> it != Column.TENANT).map(Column::toString).toList();

  /** Those that a file of rejected rows has before its own. */
  static final List<String> OF_PROBLEM =
      List.of("rejected_line", "rejected_code", "rejected_detail");

  private static final int MAX_COLUMNS = 16_384;
  private static final int HEADINGS_SHOWN = 12;

  private final Row row;
  private final @Nullable Character separator;
  private final Set<Column> needed;
  private final Map<Column, List<String>> renamed;
  private final List<String> headings;
  private final Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);

  Header(
      Row row,
      @Nullable Character separator,
      Set<Column> needed,
      Map<Column, List<String>> renamed) {
    this.row = row;
    this.separator = separator;
    this.needed = needed;
    this.renamed = renamed;
    int width = Math.min(MAX_COLUMNS, row.cells().size());
    while (width > 0 && written(width - 1).isEmpty()) {
      width--;
    }
    this.headings =
        IntStream.range(0, width)
            .mapToObj(i -> written(i).isEmpty() ? "Column " + (i + 1) : written(i))
            .toList();
    renamed.forEach(
        (column, given) ->
            positions.put(
                column,
                given.stream().flatMap(it -> positionsOf(it).stream()).distinct().toList()));
    Set<Integer> taken = positions.values().stream().flatMap(List::stream).collect(toSet());
    for (Column column : Column.values()) {
      positions.computeIfAbsent(
          column,
          unused ->
              positionsLike(column.toString()).stream().filter(i -> !taken.contains(i)).toList());
    }
  }

  Row row() {
    return row;
  }

  /** Null in a workbook. */
  @Nullable Character separator() {
    return separator;
  }

  /** A blank one is named by its position, so that an option can refer to it. */
  List<String> headings() {
    return headings;
  }

  /** Whether Tagyard wrote the file: as an export, or as the rejected rows of one. */
  boolean isOfExport() {
    return headings.stream().dropWhile(OF_PROBLEM::contains).toList().equals(EXPORTED);
  }

  /** Only the tags can be in several. */
  List<Integer> positions(Column column) {
    return positions.getOrDefault(column, List.of());
  }

  boolean reads(int position) {
    return positions.values().stream().anyMatch(found -> found.contains(position));
  }

  boolean isRepeatedBy(Row other) {
    return repeats(other, Column.TAG) && repeats(other, Column.ENTITY_ID);
  }

  List<String> ignored() {
    return IntStream.range(0, headings.size())
        .filter(i -> !reads(i))
        .mapToObj(this::written)
        .filter(heading -> !heading.isEmpty())
        .map(Lines::displayed)
        .toList();
  }

  List<Column> missing() {
    return needed.stream()
        .filter(column -> positions(column).isEmpty() || !absentHeadings(column).isEmpty())
        .toList();
  }

  /** Refuses a header that lacks a needed column, or has one twice. */
  void requireUsable(Charset charset) {
    if (!missing().isEmpty()) {
      throw incomplete(charset);
    }
    positions.forEach(
        (column, found) -> {
          if (found.size() > 1 && !(column == Column.TAG && renamed.containsKey(column))) {
            throw Code.INVALID_REQUEST.refusal(
                "line %d names %s more than once, as %s; rename all but one",
                row.line(), column, listed(found.stream().map(headings::get).map(Text::quote)));
          }
        });
  }

  private String written(int position) {
    return Text.trim(row.cell(position));
  }

  private boolean repeats(Row other, Column column) {
    int position = positions(column).get(0);
    return other.cell(position).equals(written(position));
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

  private List<String> absentHeadings(Column column) {
    return renamed.getOrDefault(column, List.of()).stream()
        .filter(heading -> positionsOf(heading).isEmpty())
        .toList();
  }

  private Refusal incomplete(Charset charset) {
    if (headings.stream().anyMatch(cell -> Lines.isDamaged(cell) || cell.indexOf(0) >= 0)) {
      return Code.INVALID_REQUEST.refusal(
          "line %d is not text in %s; save the file as CSV in UTF-8, or name its encoding with the"
              + " option encoding",
          row.line(), charset);
    }
    return Code.INVALID_REQUEST.refusal(
        "no row names the needed columns; the nearest is line %d, which has %s and lacks %s; %s",
        row.line(),
        listed(headings.stream().limit(HEADINGS_SHOWN).map(Text::quote)),
        listed(missing().stream().map(this::lacking)),
        missing().stream().map(Header::adviceFor).collect(joining(", and ")));
  }

  private String lacking(Column column) {
    List<String> absent = absentHeadings(column);
    return absent.isEmpty() ? column.toString() : listed(absent.stream().map(Text::quote));
  }

  private static String adviceFor(Column column) {
    return switch (column) {
      case TENANT -> "give the option tenant";
      case ENTITY_TYPE -> "give the option type";
      default -> "give the option column as " + column + "=HEADING";
    };
  }

  private static String listed(Stream<String> items) {
    return items.collect(joining(", "));
  }
}
