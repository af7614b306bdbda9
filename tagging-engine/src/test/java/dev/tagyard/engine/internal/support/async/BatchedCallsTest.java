package dev.tagyard.engine.internal.support.async;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BatchedCallsTest {
  private final List<Set<Integer>> asked = new ArrayList<>();
  private final List<CompletableFuture<String>> answers = new ArrayList<>();
  private final BatchedCalls<String, Integer, String> calls =
      new BatchedCalls<>(
          3,
          (key, items) -> {
            asked.add(Set.copyOf(items));
            answers.add(new CompletableFuture<>());
            return answers.get(answers.size() - 1);
          });

  @Test
  void itemsAskedForDuringACallShareTheNext() {
    CompletableFuture<String> early = calls.get("key", 1);
    List<CompletableFuture<String>> late = List.of(calls.get("key", 1), calls.get("key", 2));

    answers.get(0).complete("first");
    assertThat(early).isCompletedWithValue("first");
    assertThat(late).noneMatch(CompletableFuture::isDone);

    answers.get(1).complete("second");
    assertThat(Futures.all(late)).isCompletedWithValue(List.of("second", "second"));
    assertThat(asked).containsExactly(Set.of(1), Set.of(1, 2));
  }

  @Test
  void aFullPoolGoesAtOnceAndTheNextStillWaitsForTheFirstCall() {
    List.of(1, 2, 3, 4, 5).forEach(item -> calls.get("key", item));
    answers.get(1).complete("full");
    assertThat(asked).containsExactly(Set.of(1), Set.of(2, 3, 4));

    answers.get(0).complete("first");
    assertThat(asked).containsExactly(Set.of(1), Set.of(2, 3, 4), Set.of(5));
  }

  @Test
  void keysDoNotWaitForEachOther() {
    calls.get("one", 1);
    calls.get("other", 2);

    assertThat(asked).containsExactly(Set.of(1), Set.of(2));
  }

  @Test
  void aCallerWhoCancelsLeavesTheOthersTheirAnswer() {
    calls.get("key", 1);
    calls.get("key", 2).cancel(true);
    CompletableFuture<String> other = calls.get("key", 3);

    answers.get(0).complete("first");
    answers.get(1).complete("second");

    assertThat(other).isCompletedWithValue("second");
  }
}
