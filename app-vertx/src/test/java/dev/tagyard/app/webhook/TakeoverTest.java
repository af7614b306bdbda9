package dev.tagyard.app.webhook;

import static dev.tagyard.contract.engine.Outcomes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.Store;
import dev.tagyard.sqlite.SqliteStore;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes on one SQLite file, the first of which goes while a receiver keeps it waiting. */
class TakeoverTest {
  private static final Vertx vertx = Vertx.vertx();

  @AutoClose final Receiver receiver = new Receiver();
  private final TestClock clock = new TestClock();
  private final Path file;

  TakeoverTest(@TempDir Path folder) {
    file = folder.resolve("tags.db");
  }

  @AfterAll
  static void stop() {
    vertx.close().await();
  }

  @Test
  void anotherNodeRepeatsTheRoundOfOneThatDiedOnceItsLeaseEnds() {
    var store = new FaultyStore(SqliteStore.open(file));
    String id;
    try (Tagyard dying = start(store)) {
      id = stallOnTheSecondEvent(dying);
      store.disconnect();
    }
    receiver.hangOn(post -> false);

    try (Tagyard survivor = start(SqliteStore.open(file))) {
      clock.advance(Duration.ofMinutes(1));
      awaitCaughtUp(survivor, id);
    }

    assertThat(receiver.sequences()).startsWith(1L, 2L).endsWith(2L, 3L, 4L);
  }

  @Test
  void aNodeThatStopsHandsOverAtOnceAndRepeatsOnlyTheUnansweredEvent() {
    String id;
    try (Tagyard stopping = start(SqliteStore.open(file))) {
      id = stallOnTheSecondEvent(stopping);
    }
    receiver.hangOn(post -> false);

    try (Tagyard successor = start(SqliteStore.open(file))) {
      clock.advance(Duration.ofSeconds(1));
      awaitCaughtUp(successor, id);
    }

    assertThat(receiver.sequences()).containsExactly(1L, 2L, 2L, 3L, 4L);
  }

  private String stallOnTheSecondEvent(Tagyard node) {
    receiver.hangOn(post -> post.sequence() == 2);
    Tenant acme = node.tenant("acme");
    String id = acme.webhooks().create(WebhookEdit.to(receiver.url())).join().webhook().id();
    acme.apply(EntityRef.of("deal", "1"), Apply.tags("a", "b")).join();
    receiver.awaitPosts(2);
    return id;
  }

  private Tagyard start(Store store) {
    return Tagyard.on(store)
        .clock(clock)
        .webhookSender(new HttpSender(vertx, new AddressGuard(List.of("127.0.0.1"))))
        .build();
  }

  private static void awaitCaughtUp(Tagyard node, String id) {
    eventually(
        () -> node.tenant("acme").webhooks().get(id), webhook -> Objects.equals(webhook.lag(), 0L));
  }
}
