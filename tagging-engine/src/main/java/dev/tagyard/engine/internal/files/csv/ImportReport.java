package dev.tagyard.engine.internal.files.csv;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.ImportPreview;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.ImportResult.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the outcome of each row, in the file's order, and writes out the rejected rows. */
final class ImportReport {
  /** Replaces undecodable bytes, so that the row is rejected again until it is corrected. */
  private static final int SUBSTITUTE = 0x1A;

  private final TaggingFile file;
  private final boolean literal;
  private final @Nullable ImportPreview preview;
  private final List<String> newTags = new ArrayList<>();
  private final @Nullable RowWriter rejects;
  private final List<Problem> problems = new ArrayList<>();
  private long rows;
  private long applied;
  private long unchanged;
  private long skipped;
  private long rejected;
  private long createdTags;
  private long lastLine;

  ImportReport(TaggingFile file, CsvImport options) throws IOException {
    Header header = file.header();
    char separator = requireNonNullElse(header.separator(), ',');
    this.file = file;
    this.literal = header.isOfExport();
    this.preview = options.isDryRun() ? Previews.of(file) : null;
    this.rejects = options.rejects().map(out -> new RowWriter(out, separator)).orElse(null);
    writeReject(Header.OF_PROBLEM, header.headings());
  }

  void accept(Row row, Applied taggings) {
    count(row);
    if (taggings.isLeftToRule()) {
      skipped++;
      file.warnOfRule(row);
    }
    applied += taggings.changed();
    unchanged += taggings.unchanged();
    for (String label : taggings.createdTags()) {
      if (++createdTags <= ImportResult.MAX_NEW_TAGS) {
        newTags.add(label);
      }
    }
  }

  void skip(Row row) {
    count(row);
    skipped++;
  }

  void reject(Row row, Refusal refusal) throws IOException {
    count(row);
    rejected++;
    String detail =
        row.lastLine() == row.line()
            ? refusal.detail()
            : refusal.detail() + " (a quoted cell runs on to line " + row.lastLine() + ")";
    if (problems.size() < ImportResult.MAX_PROBLEMS) {
      problems.add(new Problem(row.line(), refusal.code(), detail));
    }
    writeReject(List.of(Long.toString(row.line()), Words.of(refusal.code()), detail), row.cells());
  }

  /** The line up to which every row has been dealt with. */
  long lastLine() {
    return lastLine;
  }

  ImportResult result() {
    return new ImportResult(
        rows,
        applied,
        unchanged,
        skipped,
        rejected,
        createdTags,
        newTags,
        file.header().ignored(),
        file.warnings(),
        problems,
        preview,
        null);
  }

  private void count(Row row) {
    rows++;
    lastLine = row.lastLine();
  }

  private void writeReject(List<String> problem, List<String> cells) throws IOException {
    if (rejects != null) {
      rejects.writeGuarded(
          Stream.concat(
                  problem.stream().map(FormulaEscaping::guard), cells.stream().map(this::guarded))
              .toList());
    }
  }

  /** The cell in a form that is safe in a spreadsheet, and is read again as it was. */
  private String guarded(String cell) {
    var text = new StringBuilder();
    (!literal && FormulaEscaping.isTextConstant(cell)
            ? cell
            : FormulaEscaping.guard(FormulaEscaping.unguard(cell)))
        .codePoints()
        .map(c -> Character.getType(c) == Character.SURROGATE ? SUBSTITUTE : c)
        .forEach(text::appendCodePoint);
    return text.toString();
  }
}
