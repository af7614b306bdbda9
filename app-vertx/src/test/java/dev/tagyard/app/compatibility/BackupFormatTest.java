package dev.tagyard.app.compatibility;

import static dev.tagyard.app.compatibility.SampleTenant.CAR;
import static dev.tagyard.app.compatibility.SampleTenant.DAY;
import static dev.tagyard.app.compatibility.SampleTenant.DEAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.OpenApiCheck;
import dev.tagyard.contract.engine.EntityFeeds;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.port.StoredSample;
import dev.tagyard.contract.port.TestTenant;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.webhook.Webhook;
import dev.tagyard.port.Store;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A backup of format 1 restores whole. It holds documents and events as every store does, so this
 * also shows that the engine still reads those.
 */
class BackupFormatTest {
  private static String sample;

  private final TestClock clock = new TestClock();

  @BeforeAll
  static void readTheSample(@TempDir Path folder) throws Exception {
    sample =
        StoredSample.read(
            "format-1-backup.ndjson", () -> SampleTenant.record(folder.resolve("sample.db")));
  }

  /** When a release adds a kind, leave it out here, and give it a further sample. */
  @Test
  void theSampleHasEveryKindOfRecordDocumentAndEvent() {
    assertThat(found("^\\{\"record\":\"(.+?)\""))
        .containsOnly(
            "tagyard-backup", "system-tag", "tag", "document", "entity", "tagging", "event", "end");
    assertThat(found("\"record\":\"document\",\"kind\":\"(.+?)\""))
        .hasSameElementsAs(
            Stream.of(DocumentKind.values())
                .filter(kind -> kind.isBackedUp() && kind != DocumentKind.CLOCK)
                .filter(
                    kind -> kind != DocumentKind.SUBTREE && kind != DocumentKind.JOB_WITH_PROBLEMS)
                .map(DocumentKind::word)
                .filter(word -> !word.equals(DocumentKind.FLOOR.word()))
                .toList());
    assertThat(found("\"record\":\"event\".*?\"type\":\"(.+?)\""))
        .hasSameElementsAs(Stream.of(EventType.values()).map(EventType::text).toList());
    assertThat(found("\"record\":\"tag(?:ging)?\".*?\"status\":\"(.+?)\""))
        .containsOnly("live", "archived", "deleting", "pending", "active", "ended");
  }

  @Test
  void everyEventFitsItsSchemaInOpenApi() throws IOException {
    try (Tagyard node = builder().withoutBackgroundWork().build()) {
      assertThat(restore(node).events(EventQuery.ALL).join().items())
          .isNotEmpty()
          .allSatisfy(event -> OpenApiCheck.verifySchema("Event", event.json()));
    }
  }

  @Test
  void everyRecordIsRestoredAndCanBeRead() throws IOException {
    try (Tagyard node = builder().withoutBackgroundWork().build()) {
      Tenant acme = restore(node);

      assertThat(Archives.withoutChecksum(Archives.export(acme, Format.NDJSON)))
          .isEqualTo(sample.replaceFirst("\"format\":1", "\"format\":2"));
      assertThat(acme.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
      assertThat(acme.tags().get("important").join().tag().kind()).isEqualTo(TagKind.SYSTEM);
      assertThat(acme.policy().join()).isEqualTo(SampleTenant.POLICY);
      assertThat(acme.rules().list().join()).containsAll(SampleTenant.RULES);
      assertThat(acme.entity(DEAL).join().state()).isEqualTo(SampleTenant.STATE);
      assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("big", "hot-lead", "vip");
      assertThat(jobs("finished", acme)).containsOnly(Job.Status.DONE);
      assertThat(jobs("running", acme)).hasSize(4).containsOnly(Job.Status.RUNNING);
      assertThat(acme.webhooks().list().join()).singleElement().satisfies(this::isTheSamples);
      assertThat(acme.events(EventQuery.ALL).join().items())
          .hasSameSizeAs(found("\"record\":\"(event)\""))
          .allSatisfy(this::isReadable);
    }
  }

  @Test
  void itsEventsCanBeReadByEntityAtOnce() throws IOException {
    try (Tagyard node = builder().withoutBackgroundWork().build()) {
      EntityFeeds.assertSameAsAScan(restore(node), List.of(DEAL, CAR));
    }
  }

  @Test
  void itsJobsSchedulesAndRulesCarryOn() throws IOException {
    try (Tagyard node = builder().build()) {
      Tenant acme = restore(node);

      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(jobs("running", acme)).containsOnly(Job.Status.DONE));
      clock.advance(DAY.multipliedBy(8));

      assertThat(acme.entity(CAR).join().tagNames()).containsExactly("pending", "sold", "vip");
      assertThat(acme.entity(DEAL).join().tagNames())
          .containsExactly("big", "named", "vip", "warm");
    }
  }

  @Test
  void aBackupOfFormat2PassesItsChecksumAndRestores(@TempDir Path folder) throws Exception {
    String backup =
        StoredSample.read(
            "format-2-backup.ndjson", () -> SampleTenant.record(folder.resolve("sample.db")));
    try (Tagyard node = builder().withoutBackgroundWork().build()) {
      Tenant acme = node.tenant("acme");

      acme.files().restore(new ByteArrayInputStream(backup.getBytes(UTF_8)));
      assertThat(backup).contains("\"kind\":\"subtree\"");
      assertThat(acme.entities(Search.where("status")).join().items()).containsExactly(CAR);

      assertThat(acme.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
      assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("big", "hot-lead", "vip");
    }
  }

  /** Stores hold these in their due hints, which no backup does. */
  @Test
  void tasksKeepTheirSpellings() {
    assertThat(Stream.of(BackgroundTask.values()).map(Words::of))
        .contains("transitions", "jobs", "delivery", "trim", "clock", "erase", "history");
  }

  private void isTheSamples(Webhook webhook) {
    assertThat(webhook.url().text()).isEqualTo("https://hooks.invalid/tags");
    assertThat(webhook.types().patterns()).containsExactly("tagging.*");
    assertThat(webhook.tags()).singleElement().hasToString("sold");
    assertThat(webhook.effect()).isEqualTo(Effect.GAINED);
    assertThat(webhook.paused()).isTrue();
    assertThat(webhook.position())
        .hasToString(found("\"sequence\":(\\d+).*tagging.applied.*sold").get(0));
  }

  private void isReadable(FeedEvent event) {
    assertThat(event.json()).contains(event.id(), event.actor().id());
    assertThat(event.taggingChange().isPresent()).isEqualTo(event.type().startsWith("tagging."));
    assertThat(event.tags().isEmpty()).isEqualTo(!event.type().matches("tag.*|rule\\.failed"));
  }

  /** On a store that has the sample's system tag, at the time of the backup. */
  private Tagyard.Builder builder() {
    var id = new TagId(found("\"system-tag\",\"id\":\"(.+?)\"").get(0));
    Tag systemTag = Tag.labelled(id, TagKind.SYSTEM, SampleTenant.SYSTEM_TAG, clock.advance(DAY));
    Store store = SqliteStore.inMemory();
    new TestTenant(store, TenantId.SYSTEM).draft().put(systemTag).commit();
    return Tagyard.on(store).clock(clock);
  }

  private static Tenant restore(Tagyard node) throws IOException {
    Tenant acme = node.tenant("acme");
    acme.files().restore(new ByteArrayInputStream(sample.getBytes(UTF_8)));
    return acme;
  }

  private static List<Job.Status> jobs(String kind, Tenant acme) {
    return found("\"" + kind + "-job\",\"id\":\"(.+?)\"").stream()
        .map(id -> acme.job(id).join().status())
        .toList();
  }

  /** The first group of each match in the sample. */
  private static List<String> found(String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(sample)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
