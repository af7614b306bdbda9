package dev.tagyard.engine.file;

import dev.tagyard.domain.Code;
import java.util.List;

/**
 * What an import did.
 *
 * @param rows the non-blank rows below the header, or a backup's records
 * @param applied how many taggings were made or changed
 * @param unchanged how many taggings already matched the file
 * @param rejected how many rows were left out
 * @param ignoredColumns the headings that were not read
 * @param problems those of the first {@value #MAX_PROBLEMS} rejected rows
 */
public record ImportResult(
    long rows,
    long applied,
    long unchanged,
    long rejected,
    List<String> ignoredColumns,
    List<Problem> problems) {
  public static final int MAX_PROBLEMS = 100;

  public ImportResult {
    ignoredColumns = List.copyOf(ignoredColumns);
    problems = List.copyOf(problems);
  }

  /**
   * Why a row was rejected.
   *
   * @param line the file's line on which the row starts, from 1
   */
  public record Problem(long line, Code code, String detail) {}
}
