package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitSystemJob;
import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventPage;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import dev.tagyard.engine.event.Subscription;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A position is good in the log that gave it, and in no other. */
public interface FeedPositionContract extends NodeContract {
  @Test
  default void aPositionFromAnErasedLogExpiresHoweverFarTheNewOneGrows(Nodes nodes, Tenant acme) {
    Checkpoint empty = head(acme);
    tag(acme, 1);
    Checkpoint old = head(acme);
    awaitSystemJob(nodes.first(), acme.erase());

    for (int deal = 1; deal <= 2; deal++) {
      tag(acme, deal);

      assertRefused(Code.CURSOR_EXPIRED, after(acme, old));
      assertRefused(Code.CURSOR_EXPIRED, acme.subscribe(Position.after(old), event -> {}));
      assertRefused(
          Code.CURSOR_EXPIRED, acme.webhooks().create(receiver().position(Position.after(old))));
    }
    assertThat(sequences(after(acme, empty))).containsExactly(1L, 2L, 3L);
    assertThat(sequences(acme.events(EventQuery.from(Position.after(old.sequence())))))
        .containsExactly(3L);
  }

  @Test
  default void aRestoreKeepsThePositionsThatItsBackupHolds(Nodes nodes, Tenant acme)
      throws IOException {
    tag(acme, 1);
    Checkpoint held = head(acme);
    byte[] backup = backup(acme);
    tag(acme, 2);
    Checkpoint lost = head(acme);

    awaitSystemJob(nodes.first(), acme.erase());
    restore(acme, backup);
    tag(acme, 3);
    tag(acme, 4);

    assertThat(sequences(after(acme, held))).containsExactly(3L, 4L);
    assertRefused(Code.CURSOR_EXPIRED, after(acme, lost));
  }

  @Test
  default void aSubscriberThatHasHadNoEventNoticesAnotherLog(Nodes nodes, Tenant acme) {
    tag(acme, 1);
    FaultyNode node = nodes.startFaulty(Tagyard.Builder::withoutBackgroundWork);
    Subscription subscription = node.tenant().subscribe(Position.HEAD, event -> {}).join();

    node.store().disconnect();
    awaitSystemJob(nodes.first(), acme.erase());
    tag(acme, 1);
    tag(acme, 2);
    node.store().heal();

    assertRefused(Code.CURSOR_EXPIRED, subscription.ended());
  }

  @Test
  default void theLastTrimmedEventKeepsItsMarkEvenInABackup(
      Nodes nodes, Tenant acme, TestClock clock) throws IOException {
    tag(acme, 1);
    Checkpoint last = head(acme);
    clock.advance(Duration.ofDays(1_000));
    awaitFloor(nodes, last);
    Tenant restored = nodes.first().tenant("twin");
    restore(restored, backup(acme));

    for (Tenant tenant : List.of(acme, restored)) {
      assertThat(tenant.events(EventQuery.ALL).join())
          .isEqualTo(new EventPage(List.of(), last, last, null));
      tag(tenant, 2);
      assertThat(sequences(after(tenant, last))).containsExactly(3L);
      assertRefused(Code.CURSOR_EXPIRED, after(tenant, new Checkpoint(2, "0123abcd")));
    }
  }

  @Test
  default void aTrimThatIsInterruptedLosesNoMark(Nodes nodes, TestClock clock) {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    tag(acme, 1);
    Checkpoint first = head(acme);
    clock.advance(Duration.ofDays(1_000));
    Tagyard trimmer = nodes.first();
    awaitFloor(nodes, first);
    nodes.stop(trimmer);
    tag(acme, 2);
    Checkpoint second = head(acme);
    clock.advance(Duration.ofDays(1_000));

    var interrupted = new CompletableFuture<Boolean>();
    Tagyard dying =
        nodes.startOn(
            new ForwardingStore(nodes.openStore()) {
              @Override
              public CompletableFuture<Void> trim(TenantId tenant, long through) {
                interrupted.complete(true);
                return CompletableFuture.allOf();
              }
            },
            settings -> settings);
    interrupted.join();
    nodes.stop(dying);
    assertThat(sequences(after(acme, first))).containsExactly(3L);

    clock.advance(Duration.ofDays(2));
    nodes.second();
    awaitFloor(nodes, second);
    assertThat(after(acme, second).join().caughtUp()).isTrue();
  }

  @Test
  default void aLogThatWasTrimmedWithoutAMarkStillGivesGoodPositions(Nodes nodes, Tenant acme) {
    tag(acme, 1);
    nodes.openStore().events().trim(acme.id(), 2).join();
    Checkpoint floor = head(acme);

    tag(acme, 2);

    assertThat(sequences(after(acme, floor))).containsExactly(3L);
  }

  /** A backup of a tenant in use may hold a webhook's progress from after its last event. */
  @Test
  default void aWebhookPausesInAnotherLogAndThenMissesNoneOfIt(Nodes nodes, TestClock clock)
      throws IOException {
    Tenant acme = nodes.startQuiet().tenant(Nodes.TENANT);
    String id = acme.webhooks().create(receiver()).join().webhook().id();
    tag(acme, 1);
    byte[] backup = backup(acme);
    clock.advance(Duration.ofHours(1));
    tag(acme, 2);
    Tagyard sender = nodes.start(node -> node.webhookSender(RecordingSender.accepting()));
    eventually(() -> acme.webhooks().get(id), webhook -> Objects.equals(webhook.lag(), 0L));
    nodes.stop(sender);

    Tenant twin = nodes.startQuiet().tenant("twin");
    restore(twin, backup);
    TagRepository store = nodes.openStore().repository();
    Document progress = store.document(acme.id(), "position", id).join().orElseThrow();
    assertThat(store.swapDocument(twin.id(), Change.created(progress)).join()).isTrue();
    tag(twin, 3);
    tag(twin, 4);
    twin.webhooks().update(id, WebhookEdit.NONE.resume()).join();
    RecordingSender recorder = RecordingSender.accepting();
    nodes.start(node -> node.webhookSender(recorder));

    Webhook paused = eventually(() -> twin.webhooks().get(id), Webhook::paused);
    assertThat(paused.lastError()).contains("another log");
    assertThat(recorder.attempts()).isEmpty();

    twin.webhooks().update(id, WebhookEdit.NONE.resume()).join();
    eventually(
        () -> completedFuture(clock.advance(Duration.ofMillis(50))),
        now -> recorder.attempts().size() >= 2);
    assertThat(recorder.attempts()).containsExactly("twin/3", "twin/4");
  }

  private static void awaitFloor(Nodes nodes, Checkpoint floor) {
    var log = nodes.openStore().events();
    eventually(
        () -> log.read(TenantId.of(Nodes.TENANT), 0, 1), page -> page.floor() == floor.sequence());
  }

  private static void tag(Tenant tenant, int deal) {
    tenant.apply(EntityRef.of("deal", Integer.toString(deal)), Apply.tags("hot")).join();
  }

  private static Checkpoint head(Tenant tenant) {
    return tenant.events(EventQuery.from(Position.HEAD)).join().head();
  }

  /** Goes through the text form, as a reader that stores its position does. */
  private static CompletableFuture<EventPage> after(Tenant tenant, Checkpoint checkpoint) {
    return tenant.events(EventQuery.from(Position.parse("after", checkpoint.toString())));
  }

  private static List<Long> sequences(CompletableFuture<EventPage> page) {
    return page.join().items().stream().map(FeedEvent::sequence).toList();
  }

  private static WebhookEdit receiver() {
    return WebhookEdit.to("https://receiver.test/events");
  }

  private static byte[] backup(Tenant tenant) throws IOException {
    var out = new ByteArrayOutputStream();
    tenant.files().export(Format.NDJSON, out, Progress.NONE);
    return out.toByteArray();
  }

  private static void restore(Tenant tenant, byte[] backup) throws IOException {
    tenant.files().restore(new ByteArrayInputStream(backup));
  }
}
