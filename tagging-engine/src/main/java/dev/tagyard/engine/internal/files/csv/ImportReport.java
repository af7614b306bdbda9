package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.decision.Applied;
import dev.tagyard.engine.file.ImportResult;
import dev.tagyard.engine.file.ImportResult.Problem;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the outcome of each row, in the file's order, and writes out the rejected rows. */
final class ImportReport {
  private static final List<String> PROBLEM_HEADINGS =
      List.of("rejected_line", "rejected_code", "rejected_detail");

  /** Replaces undecodable bytes, so that the row is rejected again until it is corrected. */
  private static final int SUBSTITUTE = 0x1A;

  private final Header header;
  private final @Nullable RowWriter rejects;
  private final List<Problem> problems = new ArrayList<>();
  private long rows;
  private long applied;
  private long unchanged;
  private long rejected;
  private long lastLine;

  ImportReport(Header header, Optional<Writer> rejectsFile) throws IOException {
    this.header = header;
    this.rejects = rejectsFile.map(out -> new RowWriter(out, header.separator())).orElse(null);
    writeReject(PROBLEM_HEADINGS, header.headings());
  }

  void accept(Row row, Applied taggings) {
    count(row);
    applied += taggings.changed();
    unchanged += taggings.unchanged();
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
    return new ImportResult(rows, applied, unchanged, rejected, header.ignored(), problems);
  }

  private void count(Row row) {
    rows++;
    lastLine = row.lastLine();
  }

  private void writeReject(List<String> problem, List<String> cells) throws IOException {
    if (rejects != null) {
      rejects.write(
          Stream.concat(problem.stream(), cells.stream().map(ImportReport::asRead)).toList());
    }
  }

  private static String asRead(String cell) {
    var text = new StringBuilder();
    FormulaEscaping.unguard(cell)
        .codePoints()
        .map(c -> Character.getType(c) == Character.SURROGATE ? SUBSTITUTE : c)
        .forEach(text::appendCodePoint);
    return text.toString();
  }
}
