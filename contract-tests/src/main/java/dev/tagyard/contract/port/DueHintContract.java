package dev.tagyard.contract.port;

import static dev.tagyard.contract.port.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Contract;
import dev.tagyard.contract.Sandbox;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.port.DueHint;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The notes of which tenants have background work. */
public interface DueHintContract extends Contract {
  @Test
  default void hintsThatAreDueAreListedEarliestFirst(Sandbox sandbox) {
    TagRepository repository = sandbox.open().repository();
    var first = new DueHint(TenantId.of("zeta"), "trim", Instant.EPOCH, "t1");
    var second = new DueHint(TenantId.SYSTEM, "web-hooks", at(1), "t2");
    var third = new DueHint(TenantId.of("acme"), "trim", at(2), "t3");
    var last = new DueHint(TenantId.of("acme"), "jobs", Times.MAX, "t4");
    Stream.of(third, last, first, second).forEach(hint -> repository.markDue(hint).join());

    assertThat(all(repository)).containsExactly(first, second, third, last);
    assertThat(repository.due(at(2), 10).join()).containsExactly(first, second, third);
    assertThat(repository.due(at(2).minusMillis(1), 10).join()).containsExactly(first, second);
    assertThat(repository.due(Times.MAX, 2).join()).containsExactly(first, second);
  }

  @Test
  default void markingAgainTakesTheNewTokenAndTheEarlierTime(Sandbox sandbox) {
    TagRepository repository = sandbox.open().repository();
    repository.markDue(hint(5, "t1")).join();

    repository.markDue(hint(9, "t2")).join();
    assertThat(all(repository)).containsExactly(hint(5, "t2"));

    repository.markDue(hint(1, "t3")).join();
    assertThat(all(repository)).containsExactly(hint(1, "t3"));
  }

  @Test
  default void aNodeThatHasSeenAHintMovesOrRemovesThatOneAlone(Sandbox sandbox) {
    TagRepository repository = sandbox.open().repository();
    var otherTask = new DueHint(TenantId.of("acme"), "trim", at(2), "t1");
    var otherTenant = new DueHint(TenantId.of("zeta"), "jobs", at(3), "t1");
    Stream.of(hint(1, "t1"), otherTask, otherTenant).forEach(it -> repository.markDue(it).join());

    repository.postponeDue(hint(1, "t1"), at(9)).join();
    assertThat(all(repository)).containsExactly(otherTask, otherTenant, hint(9, "t1"));

    repository.postponeDue(hint(9, "t1"), null).join();
    assertThat(all(repository)).containsExactly(otherTask, otherTenant);
  }

  @Test
  default void aHintThatWasMarkedSinceItWasSeenStays(Sandbox sandbox) {
    TagRepository repository = sandbox.open().repository();
    repository.markDue(hint(1, "seen")).join();
    repository.markDue(hint(5, "since")).join();

    repository.postponeDue(hint(1, "seen"), at(9)).join();
    repository.postponeDue(hint(1, "seen"), null).join();

    assertThat(all(repository)).containsExactly(hint(1, "since"));
  }

  @Test
  default void postponingDoesNotBringBackARemovedHint(Sandbox sandbox) {
    TagRepository repository = sandbox.open().repository();
    repository.markDue(hint(1, "t1")).join();
    repository.postponeDue(hint(1, "t1"), null).join();

    repository.postponeDue(hint(1, "t1"), at(9)).join();

    assertThat(all(repository)).isEmpty();
  }

  @Test
  default void racingMarksFromTwoNodesLeaveTheEarliestTime(Sandbox sandbox) {
    List<Store> nodes = List.of(sandbox.open(), sandbox.open());

    IntStream.rangeClosed(1, factory().sizes().writers())
        .mapToObj(i -> nodes.get(i % 2).repository().markDue(hint(i, "t" + i)))
        .toList()
        .forEach(CompletableFuture::join);

    for (Store node : nodes) {
      assertThat(all(node.repository())).map(DueHint::at).containsExactly(at(1));
    }
  }

  private static DueHint hint(int second, String token) {
    return new DueHint(TenantId.of("acme"), "jobs", at(second), token);
  }

  private static List<DueHint> all(TagRepository repository) {
    return repository.due(Times.MAX, 100).join();
  }
}
