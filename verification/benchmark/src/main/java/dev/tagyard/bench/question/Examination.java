package dev.tagyard.bench.question;

import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Timings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Asks one subject one question, with a write before each read. Only the reads are timed. */
public final class Examination {
  private final Subject subject;
  private final Churn churn;
  private final Supplier<List<String>> asking;
  private final Timings timings = new Timings();

  public Examination(Subject subject, Question question) {
    this.subject = subject;
    churn = new Churn(question);
    asking = subject.prepare(question);
  }

  /** One cycle that is not timed. Returns the answer after each step. */
  public List<List<String>> answers() {
    List<List<String>> answers = new ArrayList<>();
    for (int step = 0; step < Churn.STEPS; step++) {
      churn.take(step, subject);
      answers.add(asking.get());
      Expect.that(
          step == 0 || !answers.get(step).equals(answers.get(step - 1)),
          "a write did not change the " + churn.question());
    }
    return answers;
  }

  /** One cycle that is not timed, with several reads after each write. */
  public void warmUp(List<List<String>> expected, int readsPerStep) {
    cycle(expected, readsPerStep, new Timings());
  }

  /** One timed cycle, which must give these answers. */
  public void measure(List<List<String>> expected) {
    cycle(expected, 1, timings);
  }

  public Timings timings() {
    return timings;
  }

  private void cycle(List<List<String>> expected, int readsPerStep, Timings into) {
    for (int step = 0; step < Churn.STEPS; step++) {
      churn.take(step, subject);
      for (int read = 0; read < readsPerStep; read++) {
        long start = System.nanoTime();
        List<String> answer = asking.get();
        into.add(System.nanoTime() - start);
        Expect.equal(churn.question(), expected.get(step), answer);
      }
    }
  }
}
