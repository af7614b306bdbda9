package dev.tagyard.engine.internal.support.async;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AsyncTest {
  @Test
  void aLoopOfStepsThatAreAlreadyDoneKeepsAFlatStack() {
    assertThat(Futures.iterate(0, count -> count == 1_000_000, count -> completedFuture(count + 1)))
        .isCompletedWithValue(1_000_000);
  }

  @Test
  void aStepThatThrowsFailsTheLoop() {
    assertThat(
            Futures.until(
                () -> {
                  throw new IllegalStateException();
                }))
        .isCompletedExceptionally();
  }

  @Test
  void aKeysWorkWaitsForItsOwnEvenIfThatFailsAndNotForAnothers() {
    Deque<Runnable> started = new ArrayDeque<>();
    var turns = new SerialExecutor<String>(started::add);
    CompletableFuture<Integer> first = turns.submit("busy", () -> Integer.parseInt("one"));
    CompletableFuture<Integer> second = turns.submit("busy", () -> 2);
    CompletableFuture<Integer> other = turns.submit("other", () -> 3);
    assertThat(started).hasSize(2);

    started.remove().run();
    started.remove().run();
    assertThat(first).isCompletedExceptionally();
    assertThat(other).isCompletedWithValue(3);
    assertThat(second).isNotDone();

    started.remove().run();
    assertThat(second).isCompletedWithValue(2);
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
    assertThat(Futures.all(late)).isCompletedWithValue(List.of("second", "second"));
    assertThat(calls).hasSize(2);
  }
}
