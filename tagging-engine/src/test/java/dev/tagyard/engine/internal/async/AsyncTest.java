package dev.tagyard.engine.internal.async;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AsyncTest {
  @Test
  void aLoopOfStepsThatAreAlreadyDoneKeepsAFlatStack() {
    assertThat(Loops.iterate(0, count -> count == 1_000_000, count -> completedFuture(count + 1)))
        .isCompletedWithValue(1_000_000);
  }

  @Test
  void aStepThatThrowsFailsTheLoop() {
    assertThat(
            Loops.until(
                () -> {
                  throw new IllegalStateException();
                }))
        .isCompletedExceptionally();
  }

  @Test
  void callersShareOnlyACallThatBeganAfterTheyAsked() {
    List<CompletableFuture<String>> calls = new ArrayList<>();
    var shared =
        new SharedCalls<String, String>(
            key -> {
              calls.add(new CompletableFuture<>());
              return calls.get(calls.size() - 1);
            });
    CompletableFuture<String> early = shared.get("key");
    List<CompletableFuture<String>> late = List.of(shared.get("key"), shared.get("key"));

    calls.get(0).completeExceptionally(new IllegalStateException());
    assertThat(early).isCompletedExceptionally();
    assertThat(late).noneMatch(CompletableFuture::isDone);

    calls.get(1).complete("second");
    assertThat(Loops.all(late)).isCompletedWithValue(List.of("second", "second"));
    assertThat(calls).hasSize(2);
  }
}
