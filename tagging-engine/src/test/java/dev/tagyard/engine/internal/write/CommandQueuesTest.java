package dev.tagyard.engine.internal.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Times;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CommandQueuesTest {
  private static final TenantId ACME = TenantId.of("acme");

  private final CommandQueues queues = new CommandQueues();

  @Test
  void aCommandThatRunsAloneSharesNoBatch() {
    List<PendingCommand<Integer>> commands =
        List.of(
            weighing(1),
            weighing(1),
            new PendingCommand<>(
                Command.alone(builder -> 0), new CompletableFuture<>(), Instant.EPOCH),
            weighing(1));
    queues.add(ACME, commands);
    assertThat(queues.peek(ACME, 100, 100)).isEqualTo(commands.subList(0, 2));
    queues.remove(ACME, 2);
    assertThat(queues.peek(ACME, 100, 100)).isEqualTo(commands.subList(2, 3));
  }

  @Test
  void aBatchStopsAtTheBudgetButTakesOneCommandOfAnySize() {
    queues.add(ACME, List.of(weighing(500), weighing(1)));
    assertThat(queues.peek(ACME, 100, 100)).hasSize(1);
  }

  @Test
  void busyTenantsAreRefusedAndLeaveRoomForAQuietOne() {
    queues.add(ACME, List.of(weighing(50_000)));
    assertThatThrownBy(() -> queues.add(ACME, List.of(weighing(1))))
        .hasMessageContaining("too many writes");
    queues.add(TenantId.of("busy"), List.of(weighing(50_000)));
    assertThatThrownBy(() -> queues.add(TenantId.of("late"), List.of(weighing(50_000))))
        .isInstanceOf(Refusal.class);
    assertThat(queues.add(TenantId.of("quiet"), List.of(weighing(3)))).isTrue();
  }

  @Test
  void closingRefusesNewCommandsAndWaitsForTheRest() {
    queues.add(ACME, List.of(weighing(1)));
    CompletableFuture<Void> drained = queues.close();
    assertThatThrownBy(() -> queues.add(ACME, List.of(weighing(1))))
        .hasMessageContaining("stopping");
    assertThat(drained).isNotDone();
    queues.remove(ACME, 1);
    assertThat(queues.removeIfEmpty(ACME)).isTrue();
    assertThat(drained).isCompleted();
  }

  private static PendingCommand<Integer> weighing(int weight) {
    return new PendingCommand<>(
        new Command<>(null, Times.MAX, List.of(), weight, Command.Mode.SHARED, builder -> weight),
        new CompletableFuture<>(),
        Instant.EPOCH);
  }
}
