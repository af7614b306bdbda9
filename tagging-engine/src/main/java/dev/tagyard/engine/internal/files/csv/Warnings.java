package dev.tagyard.engine.internal.files.csv;

import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.engine.file.Column;
import dev.tagyard.engine.file.ImportResult.Warning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a file may not mean as it was read. Each kind is reported once, by its first example. */
final class Warnings {
  enum Kind {
    LIST(
        "looks like a list, and was read as one tag; give the option split, or split=none if that"
            + " is right"),
    UNQUOTED_LIST(
        "was read with its brackets left on, since an item is not in quotes; quote each, or"
            + " remove the brackets"),
    SPLIT_IGNORED(
        "was not split, since the file has the header of an export; to split it, remove or rename"
            + " a column that you do not need"),
    DECIMAL_ID(
        "was taken as it is written; if a spreadsheet added the decimals, format the column as"
            + " text and save the file again"),
    SCIENTIFIC_ID(
        "was taken as it is written, since the file has the header of an export; if a spreadsheet"
            + " has saved the file since, the id's digits are lost, so undo the import"),
    RULE_TAGGING(
        "is a rule, so the row was skipped; the rule applies that tag itself, wherever it fires"),
    NULL_WORD("was read as text; if it means that there is no value, empty the cell"),
    FORMULA_ERROR("was read as text, though a formula that failed leaves it; correct the formula");

    private final String explanation;

    Kind(String explanation) {
      this.explanation = explanation;
    }
  }

  private final Map<Kind, Warning> raised = new LinkedHashMap<>();

  boolean has(Kind kind) {
    return raised.containsKey(kind);
  }

  void add(Kind kind, Row row, Column column, String cell) {
    raised.computeIfAbsent(
        kind,
        unused ->
            new Warning(
                Words.of(kind),
                "on line %d, %s %s %s"
                    .formatted(row.line(), column, Text.quote(cell), kind.explanation)));
  }

  List<Warning> all() {
    return List.copyOf(raised.values());
  }
}
