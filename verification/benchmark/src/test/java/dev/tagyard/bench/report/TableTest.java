package dev.tagyard.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
  private final Table table = new Table();

  @Test
  void laterCellsJoinTheirRow() {
    table.put("import", "PostgreSQL", 1);
    table.put("walk", "SQLite", 2);
    table.put("import", "SQLite", 3);

    assertThat(table.markdown().lines())
        .containsExactly(
            "|  | PostgreSQL | SQLite |",
            "| --- | --- | --- |",
            "| Import | 1 | 3 |",
            "| Walk |  | 2 |");
  }
}
