package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkBudgetTest {
  private final WorkBudget budget = new WorkBudget(1_000);

  @Test
  void besideABuildOnlyTwoQuestionsAtATimeGetTheWholeBudget() {
    var first = new CompletableFuture<Long>();
    budget.duringBuild(budget.whole(), units -> first);
    assertThat(next()).isEqualTo(1_000);
    budget.duringBuild(budget.whole(), units -> new CompletableFuture<Long>());
    assertThat(next()).isEqualTo(10);

    first.completeExceptionally(new IllegalStateException());

    assertThat(next()).isEqualTo(1_000);
  }

  private long next() {
    return budget.duringBuild(budget.whole(), units -> completedFuture(units)).join();
  }
}
