package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagyard.domain.Text;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.internal.files.Lines;
import dev.tagyard.engine.internal.files.workbook.Workbook;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * A file's header, and the rows below it.
 *
 * @param sheets the names of a workbook's sheets
 */
record Table(Header header, Rows rows, Charset charset, List<String> sheets) {
  static final List<Character> SEPARATORS = List.of(',', ';', '\t');

  static Table ofText(InputStream bytes, CsvImport options, HeaderSearch search)
      throws IOException {
    Lines lines = Lines.of(bytes, options.charset(), RowReader.MAX_CHARS);
    List<Character> separators = options.cellSeparator().map(List::of).orElse(SEPARATORS);
    for (Optional<String> line = lines.next(); line.isPresent(); line = lines.next()) {
      if (search.skips(lines.number())
          || line.get().chars().allMatch(c -> Text.isSpace(c) || separators.contains((char) c))) {
        continue;
      }
      lines.unread(List.of(line.get()));
      for (char separator : separators) {
        Optional<Header> header =
            new RowReader(lines, separator).peek().flatMap(row -> search.offer(row, separator));
        if (header.isPresent()) {
          var rows = new RowReader(lines, separator);
          rows.next();
          return new Table(header.get(), rows::next, lines.charset(), List.of());
        }
      }
      lines.next();
      if (search.givesUpAfter(line.get().length())) {
        break;
      }
    }
    return guessed(search, lines.charset(), List.of());
  }

  static Table ofSheet(Workbook workbook, HeaderSearch search) throws IOException {
    Rows rows = () -> workbook.next().map(Row::of);
    for (Optional<Row> row = rows.next(); row.isPresent(); row = rows.next()) {
      if (search.skips(row.get().line()) || row.get().isBlank()) {
        continue;
      }
      Optional<Header> header = search.offer(row.get(), null);
      if (header.isPresent()) {
        return new Table(header.get(), rows, UTF_8, workbook.sheets());
      }
      if (search.givesUpAfter(row.get().chars())) {
        break;
      }
    }
    return guessed(search, UTF_8, workbook.sheets());
  }

  /** A table that can be previewed, but not imported. */
  private static Table guessed(HeaderSearch search, Charset charset, List<String> sheets) {
    Header header = search.likeliest();
    return new Table(header, search.rowsBelow(header), charset, sheets);
  }
}
