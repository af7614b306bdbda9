package dev.tagyard.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GoalsTest {
  private final Table table = new Table();
  private final Goals goals = new Goals(table, false);

  @Test
  void aFigureThatOnlyRoundsToItsGoalHasNotMetIt() {
    goals.judgeRatio("applies", 4_999, 10_000, Goal.atLeast(0.5));

    assertThat(table.markdown())
        .contains("| Applies | 0.5 (5,000 against 10,000) | at least 0.5: **missed** |");
  }

  @Test
  void aSpeedUpIsTheOtherTimeOverOurs() {
    goals.judgeSpeedUp("count", 0.25, 10, 30);

    assertThat(table.markdown())
        .contains("| Count | 40 times faster (0.25 against 10) | at least 30: met |");
  }

  @Test
  void theEarlierReleaseChangesNeitherResultNorVerdict() {
    goals.judge("bytes", 600, Goal.atMost(700));
    new Goals(table, true).judge("bytes", 1_600, Goal.atMost(700));

    assertThat(table.markdown().lines())
        .contains("|  | Result | Goal | Released |", "| Bytes | 600 | at most 700: met | 1,600 |");
  }
}
