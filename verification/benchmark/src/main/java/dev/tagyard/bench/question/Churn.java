package dev.tagyard.bench.question;

/**
 * The writes between reads: a cycle that adds four matching entities one by one, and deletes them
 * one by one. Each step changes the answer, and a whole cycle leaves the data as it was.
 */
public record Churn(Question question) {
  public static final int ENTITIES = 4;
  public static final int STEPS = 2 * ENTITIES;

  public int entityAt(int step) {
    return question.afterId() + 1 + step % ENTITIES;
  }

  public static boolean adds(int step) {
    return step % STEPS < ENTITIES;
  }

  void take(int step, Subject subject) {
    if (adds(step)) {
      subject.add(entityAt(step), question.filter().satisfyingTags());
    } else {
      subject.delete(entityAt(step));
    }
  }
}
