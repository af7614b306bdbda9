package dev.tagyard.app.kafka;

import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.RecordingSink;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.event.EventSink;
import dev.tagyard.engine.event.Retention;
import dev.tagyard.port.Store;
import dev.tagyard.sqlite.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the engine does for any sink, with nodes on one SQLite file. */
class SinkTest {
  private static final TenantId ACME = TenantId.of("acme");

  private final TestClock clock = new TestClock();
  private final RecordingSink sink = new RecordingSink();
  private final Path file;
  @AutoClose private final Store store;

  SinkTest(@TempDir Path folder) {
    file = folder.resolve("tags.db");
    store = SqliteStore.open(file);
  }

  @Test
  void aBacklogGoesInOneBatchAndAFailureRepeatsNothingThatWasPublished() {
    try (Tagyard importer = node().withoutBackgroundWork().build()) {
      apply(importer, IntStream.range(0, 100).mapToObj(n -> "t" + n).toArray(String[]::new));
    }
    try (Tagyard node = start(sink.limitTo(150))) {
      sink.await(150, clock);
      assertThat(sink.attempts()).isLessThanOrEqualTo(3);
      await(Duration.ofSeconds(1), () -> node.sinkLag().events() == 50);

      sink.limitTo(200);

      assertThat(sink.await(200, clock))
          .isEqualTo(IntStream.rangeClosed(1, 200).mapToObj(n -> "acme/" + n).toList());
    }
  }

  @Test
  void retentionWaitsForASinkThatIsDownAndTheLagShowsIt() {
    try (Tagyard node = start(sink.limitTo(1))) {
      apply(node, "hot");
      sink.await(1, clock);

      await(Duration.ofMinutes(20), () -> floor() > 0);
      await(Duration.ofSeconds(10), () -> node.sinkLag().age().toHours() >= 1);
      assertThat(floor()).isEqualTo(1);
      assertThat(node.sinkLag().events()).isEqualTo(1);

      sink.limitTo(2);
      assertThat(sink.await(2, clock)).containsExactly("acme/1", "acme/2");
      await(Duration.ofMinutes(20), () -> floor() == 2 && node.sinkLag().events() == 0);
      assertThat(node.sinkLag()).isEqualTo(new EventSink.Lag(0, Duration.ZERO, 0));
    }
  }

  @Test
  void aSinkThatNoNodeHasForADayIsDroppedAndLaterGoesOnPastTheGap() {
    try (Tagyard node = start(sink)) {
      apply(node, "a");
      sink.await(2, clock);
    }
    try (Tagyard without = node().build()) {
      apply(without, "b");
      var left = clock.instant();
      await(Duration.ofHours(6), () -> floor() == 4);
      assertThat(Duration.between(left, clock.instant())).isGreaterThan(Duration.ofHours(23));
      apply(without, "c");
    }

    try (Tagyard node = start(sink)) {
      assertThat(sink.await(4, clock)).containsExactly("acme/1", "acme/2", "acme/5", "acme/6");
      assertThat(node.sinkLag().gaps()).isEqualTo(1);
    }
  }

  @Test
  void anotherStartTimeRewindsIt() {
    RecordingSink late;
    try (Tagyard importer = node().withoutBackgroundWork().build()) {
      apply(importer, "a");
      clock.advance(Duration.ofMinutes(1));
      late = new RecordingSink(clock.instant());
      apply(importer, "b");
    }
    try (Tagyard unused = start(late)) {
      assertThat(late.await(2, clock)).containsExactly("acme/3", "acme/4");
    }
    try (Tagyard unused = start(sink)) {
      assertThat(sink.await(4, clock)).containsExactly("acme/1", "acme/2", "acme/3", "acme/4");
    }
  }

  @Test
  void aNodeStopsShowingLagThatAnotherHasCleared() {
    try (Tagyard cutOff = start(new RecordingSink().limitTo(0))) {
      apply(cutOff, "hot");
      await(Duration.ofSeconds(1), () -> cutOff.sinkLag().events() == 2);

      try (Tagyard unused = start(sink)) {
        await(Duration.ofSeconds(30), () -> cutOff.sinkLag().events() == 0);
      }
      assertThat(sink.published()).startsWith("acme/1", "acme/2");
    }
  }

  private Tagyard.Builder node() {
    return Tagyard.on(SqliteStore.open(file))
        .clock(clock)
        .retention(Retention.parse("retention", "PT1H"));
  }

  private Tagyard start(EventSink own) {
    return node().eventSink(own).build();
  }

  private static void apply(Tagyard node, String... tags) {
    node.tenant("acme").apply(EntityRef.of("deal", "1"), Apply.tags(tags)).join();
  }

  private long floor() {
    return store.events().read(ACME, 0, 1).join().floor();
  }

  private void await(Duration step, BooleanSupplier condition) {
    eventually(
        () -> {
          clock.advance(step);
          return completedFuture(condition.getAsBoolean());
        },
        holds -> holds);
  }
}
