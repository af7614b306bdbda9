package dev.tagyard.bench.report;

/** Fills a table of goals. The earlier release's figures get a column, and no verdict. */
public final class Goals {
  static final String RESULT = "Result";
  static final String RELEASED = "Released";
  static final String GOAL = "Goal";

  private final Table table;
  private final boolean released;

  Goals(Table table, boolean released) {
    this.table = table;
    this.released = released;
  }

  /** A row that judges a figure by itself. */
  public void judge(String row, double figure, Goal goal) {
    note(row, Figures.number(figure));
    verdict(row, figure, goal);
  }

  /** A row that judges {@code figure / other}. */
  public void judgeRatio(String row, double figure, double other, Goal goal) {
    noteRatio(row, figure, other);
    verdict(row, figure / other, goal);
  }

  /** A row that judges how many times faster {@code time} is. */
  public void judgeSpeedUp(String row, double time, double otherTime, double times) {
    note(row, Figures.number(otherTime / time) + " times faster" + terms(time, otherTime));
    verdict(row, otherTime / time, Goal.atLeast(times));
  }

  /** A ratio that has no goal. */
  public void noteRatio(String row, double figure, double other) {
    note(row, Figures.number(figure / other) + terms(figure, other));
  }

  /** A result that has no goal. */
  public void note(String row, String result) {
    table.put(row, released ? RELEASED : RESULT, result);
  }

  private void verdict(String row, double figure, Goal goal) {
    if (!released) {
      table.put(row, GOAL, goal.text() + (goal.isMet().test(figure) ? ": met" : ": **missed**"));
    }
  }

  private static String terms(double figure, double other) {
    return " (" + Figures.number(figure) + " against " + Figures.number(other) + ")";
  }
}
