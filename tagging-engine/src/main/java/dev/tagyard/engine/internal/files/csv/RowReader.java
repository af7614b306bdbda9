package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.internal.files.Lines;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/**
 * Parses lines into rows. The CSV parser gets one line at a time, so each row's line numbers are
 * known, its size is bounded, and a stray quote spoils only its own line.
 */
final class RowReader {
  static final int MAX_CHARS = 1024 * 1024;

  private final Lines lines;
  private final CSVFormat format;
  private final List<String> rowLines = new ArrayList<>();
  private Iterator<CSVRecord> records;
  private int rowChars;
  private boolean ended;

  RowReader(Lines lines, char separator) throws IOException {
    this.lines = lines;
    this.format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    this.records = format.parse(new Feed()).iterator();
  }

  /** The next row, which may be blank. Refuses the file if an open quote hides where rows end. */
  Optional<Row> next() throws IOException {
    rowLines.clear();
    rowChars = 0;
    long first = lines.number() + 1;
    try {
      return records.hasNext()
          ? Optional.of(new Row(first, lines.number(), List.of(records.next().values()), false))
          : Optional.empty();
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw e.getCause();
      }
      if (ended || rowLines.size() > 1) {
        throw openQuote("never closes").causedBy(e);
      }
      records = format.parse(new Feed()).iterator();
      return Optional.of(new Row(first, first, List.copyOf(rowLines), true));
    }
  }

  /** The next row, unless it cannot be parsed, leaving its lines to be read again. */
  Optional<Row> peek() throws IOException {
    try {
      return next().filter(row -> !row.malformed());
    } catch (Refusal refusal) {
      if (rowLines.isEmpty()) {
        throw refusal;
      }
      return Optional.empty(); // A title may hold a lone quote.
    } finally {
      lines.unread(rowLines);
    }
  }

  private Refusal openQuote(String how) {
    return Code.INVALID_REQUEST.refusal(
        "line %d opens a quote that %s; close it, and write a quote inside a cell as two",
        lines.number() - rowLines.size() + 1, how);
  }

  private final class Feed extends Reader {
    private String line = "";
    private int position;

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
      if (position == line.length() && !advance()) {
        return -1;
      }
      int count = Math.min(length, line.length() - position);
      line.getChars(position, position + count, target, offset);
      position += count;
      return count;
    }

    private boolean advance() throws IOException {
      if (rowChars > MAX_CHARS) {
        throw openQuote("does not close within the limit of " + MAX_CHARS + " characters a row");
      }
      Optional<String> next = lines.next();
      ended = next.isEmpty();
      if (!ended) {
        rowLines.add(next.get());
        line = next.get() + '\n';
        position = 0;
        rowChars += line.length();
      }
      return !ended;
    }

    @Override
    public void close() {}
  }
}
