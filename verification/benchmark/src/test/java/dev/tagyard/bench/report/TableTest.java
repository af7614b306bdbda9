package dev.tagyard.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
  private final Table table = new Table();

  @Test
  void aFigureThatOnlyRoundsToItsGoalHasNotMetIt() {
    table.judgeRatio("applies", 4_999, 10_000, Goal.atLeast(0.5));

    assertThat(table.markdown())
        .contains("| applies | 5,000 | 10,000 | 0.5 | at least 0.5 | **no** |");
  }

  @Test
  void aSpeedUpIsTheOtherTimeOverOurs() {
    table.judgeSpeedUp("count", 0.25, 10, 30);

    assertThat(table.markdown())
        .contains("| count | 0.25 | 10 | 40 | at least 30 times faster | yes |");
  }

  @Test
  void laterCellsJoinTheirRow() {
    table.put("import", "PostgreSQL", 1);
    table.put("walk", "SQLite", 2);
    table.put("import", "SQLite", 3);

    assertThat(table.markdown().lines())
        .containsExactly(
            "|  | PostgreSQL | SQLite |",
            "| --- | --- | --- |",
            "| import | 1 | 3 |",
            "| walk |  | 2 |");
  }
}
