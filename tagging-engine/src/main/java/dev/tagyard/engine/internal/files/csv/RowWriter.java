package dev.tagyard.engine.internal.files.csv;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Writes rows that stay text in a spreadsheet, and that {@link RowReader} reads back unchanged. */
final class RowWriter {
  private static final Pattern SEPARATOR = Pattern.compile("[,;\t]");

  private final Writer out;
  private final CSVFormat plain;
  private final CSVFormat quoted;

  RowWriter(Writer out, char separator) {
    this.out = out;
    this.plain = CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    this.quoted = plain.builder().setQuoteMode(QuoteMode.ALL).get();
  }

  void write(List<String> cells) throws IOException {
    writeGuarded(cells.stream().map(FormulaEscaping::guard).toList());
  }

  /** Writes cells that are already safe in a spreadsheet. */
  void writeGuarded(List<String> cells) throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      // A spreadsheet may split at any of the separators, and unquoted spaces are dropped.
      boolean fragile = SEPARATOR.matcher(cell).find() || !cell.equals(cell.strip());
      (fragile ? quoted : plain).print(cell, out, i == 0);
    }
    plain.println(out);
  }
}
