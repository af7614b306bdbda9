package dev.tagyard.bench.load;

/** The times of two pieces of work that took turns, so that both met the same machine. */
public record Duel(Timings first, Timings second) {
  /** Times each of these runs, after as many again that it does not time. */
  public static Duel of(int runs, Runnable first, Runnable second) {
    takeTurns(runs, first, second);
    return takeTurns(runs, first, second);
  }

  private static Duel takeTurns(int runs, Runnable first, Runnable second) {
    var duel = new Duel(new Timings(), new Timings());
    for (int run = 0; run < runs; run++) {
      duel.first().time(first);
      duel.second().time(second);
    }
    return duel;
  }
}
