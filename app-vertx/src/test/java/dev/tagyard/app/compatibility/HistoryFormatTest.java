package dev.tagyard.app.compatibility;

import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.contract.port.StoredSample;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Format;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.file.TenantCheck;
import dev.tagyard.sqlite.SqliteStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A backup of format 2 holds the jobs and events of bulk changes, undo, imports and erasure. */
class HistoryFormatTest {
  private static final EntityRef DEAL = EntityRef.of("deal", "1");
  private static final EntityRef ERASED = EntityRef.of("deal", "2");
  private static final EntityRef CAR = EntityRef.of("car", "7");
  private static final Duration DAY = Duration.ofDays(1);

  private final TestClock clock = new TestClock();

  @Test
  void itsJobsCarryOnAndItsPastCanBeReadAndUndone(@TempDir Path folder) throws Exception {
    String sample =
        StoredSample.read(
            "format-2-history-backup.ndjson", () -> record(folder.resolve("sample.db")));
    assertThat(sample).contains("job-with-problems", "redacted", "previous");
    clock.advance(DAY.multipliedBy(2));
    try (Tagyard node = Tagyard.on(SqliteStore.inMemory()).clock(clock).build()) {
      Tenant acme = node.tenant("acme");
      acme.files().restore(new ByteArrayInputStream(sample.getBytes(UTF_8)));

      List<Job> jobs =
          Outcomes.eventually(
                  () -> acme.jobs(JobSearch.everything()),
                  page -> {
                    clock.advance(
                        Duration.ofSeconds(1)); // An erasure waits for the jobs before it.
                    return page.items().stream()
                        .noneMatch(job -> job.status() == Job.Status.RUNNING);
                  })
              .items();

      assertThat(jobs).map(Job::status).containsOnly(Job.Status.DONE);
      assertThat(jobs).flatMap(Job::problems).map(Job.Problem::entity).containsExactly(CAR);
      assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("hot", "late", "warm");
      assertThat(acme.entityAsOf(DEAL, TestClock.START).join().tagNames())
          .containsExactly("hot", "warm");
      assertThat(acme.history(HistorySearch.of(ERASED)).join().items()).isEmpty();
      Job imported =
          jobs.stream().filter(job -> job.kind() == Job.Kind.IMPORT).findFirst().orElseThrow();
      awaitJob(acme, acme.undo(Undo.job(imported.id())));
      assertThat(acme.entity(CAR).join().tagNames()).isEmpty();
      assertThat(acme.files().check(Progress.NONE).outcome()).isEqualTo(TenantCheck.Outcome.CLEAN);
    }
  }

  private static String record(Path file) throws IOException {
    var clock = new TestClock();
    Job won;
    try (Tagyard node = Tagyard.on(SqliteStore.open(file)).clock(clock).build()) {
      Tenant acme = node.tenant("acme").as("ann");
      String rows =
          "entity_type,entity_id,tag,tagger\ndeal,1,hot,ann\ndeal,1,warm,ann\ndeal,2,hot,ann\ncar,7,hot,ann\ndeal,1,hot,gone\n";
      acme.files().importCsv(new ByteArrayInputStream(rows.getBytes(UTF_8)), CsvImport.DEFAULTS);
      clock.advance(DAY);
      acme.apply(DEAL, Apply.tags("hot").metadata(JsonText.of("{\"score\":1}"))).join();
      awaitJob(acme, acme.undo(Undo.job(awaitJob(acme, acme.tags().merge("warm", "hot")).id())));
      awaitJob(acme, acme.eraseTagger("gone"));
      acme.tags().create(TagEdit.named("won").entityTypes(EntityTypes.of("deal"))).join();
      won = awaitJob(acme, acme.bulk(Bulk.apply(Search.everything(), Apply.tags("won"))));
    }
    try (Tagyard node =
        Tagyard.on(SqliteStore.open(file)).clock(clock).withoutBackgroundWork().build()) {
      Tenant acme = node.tenant("acme").as("ann");
      acme.undo(Undo.job(won.id())).join();
      acme.bulk(Bulk.apply(Search.where("hot").ofType("deal"), Apply.tags("late"))).join();
      acme.eraseEntity(ERASED).join();
      return Archives.export(acme, Format.NDJSON);
    }
  }
}
