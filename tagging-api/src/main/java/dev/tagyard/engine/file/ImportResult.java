package dev.tagyard.engine.file;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import did.
 *
 * @param rows the non-blank rows below the header, or a backup's records
 * @param applied how many taggings were made or changed
 * @param unchanged how many taggings already matched the file
 * @param skipped how many rows had no tag, or were left to the rule that they name as tagger
 * @param rejected how many rows were left out for a problem
 * @param createdTags how many tags were made
 * @param newTags the labels of the first {@value #MAX_NEW_TAGS} of those
 * @param ignoredColumns the headings that were not read
 * @param warnings what may have been misread, each kind once
 * @param problems those of the first {@value #MAX_PROBLEMS} rejected rows
 * @param preview null except in a dry run
 * @param job what to undo to take the import back; null for a restore, a dry run, and a file with
 *     no good row
 */
public record ImportResult(
    long rows,
    long applied,
    long unchanged,
    long skipped,
    long rejected,
    long createdTags,
    List<String> newTags,
    List<String> ignoredColumns,
    List<Warning> warnings,
    List<Problem> problems,
    @Nullable ImportPreview preview,
    @Nullable String job) {
  public static final int MAX_PROBLEMS = 100;
  public static final int MAX_NEW_TAGS = 1_000;

  public ImportResult {
    ignoredColumns = List.copyOf(ignoredColumns);
    newTags = List.copyOf(newTags);
    warnings = List.copyOf(warnings);
    problems = List.copyOf(problems);
  }

  @Internal
  public ImportResult withJob(@Nullable String id) {
    return new ImportResult(
        rows,
        applied,
        unchanged,
        skipped,
        rejected,
        createdTags,
        newTags,
        ignoredColumns,
        warnings,
        problems,
        preview,
        id);
  }

  /**
   * Something that was imported as it is written, but may have meant something else.
   *
   * @param detail gives the first line that has it
   */
  public record Warning(String code, String detail) {}

  /**
   * Why a row was rejected.
   *
   * @param line the file's line on which the row starts, from 1
   */
  public record Problem(long line, Code code, String detail) {}
}
