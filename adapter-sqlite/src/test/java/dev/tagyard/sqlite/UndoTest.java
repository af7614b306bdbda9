package dev.tagyard.sqlite;

import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Outcomes.awaitJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.HeldCommit;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.CsvImport;
import dev.tagyard.engine.file.Progress;
import dev.tagyard.engine.webhook.WebhookEdit;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Undos that are large, interrupted or too late, and those of imports that were cut off. */
class UndoTest {
  private static final String HEADER = "entity_type,entity_id,tag,tagger\n";
  private static final EntityRef DEAL = EntityRef.of("deal", "0");

  @AutoClose private final Sandbox sandbox = new SqliteFactory().newSandbox();
  @AutoClose private final Nodes nodes = new Nodes(sandbox);

  @Test
  void anotherNodeFinishesAnUndoFromWhereItStopped() throws IOException {
    Tenant quiet = quiet();
    String imported = importInto(quiet, rows(4_000));
    Job undo = quiet.undo(Undo.job(imported)).join();
    HeldCommit next = stopAfterFirstCommit(quiet, undo);
    nodes.clock().advance(Duration.ofMinutes(1));

    Job done = awaitJob(nodes.tenant(), completedFuture(undo));
    next.release().join();

    assertThat(List.of(done.processed(), done.changed(), done.skipped()))
        .containsExactly(4_000L, 4_000L, 0L);
    assertThat(count(quiet, "hot")).isZero();
    assertThat(quiet.files().check(Progress.NONE).differences()).isEmpty();
  }

  @Test
  void aCancelledUndoKeepsWhatItHasDoneAndCanBeUndone() throws IOException {
    Tenant quiet = quiet();
    Job undo = quiet.undo(Undo.job(importInto(quiet, rows(4_000)))).join();
    HeldCommit next = stopAfterFirstCommit(quiet, undo);
    assertRefused(Code.INVALID_REQUEST, quiet.undo(Undo.job(undo.id())));

    Job cancelled = quiet.cancelJob(undo.id()).join();
    next.release().join();

    assertThat(cancelled.status()).isEqualTo(Job.Status.CANCELLED);
    assertThat(count(quiet, "hot")).isPositive().isEqualTo(4_000 - cancelled.changed());
    nodes.clock().advance(Duration.ofMinutes(1));
    awaitJob(nodes.tenant(), nodes.tenant().undo(Undo.job(undo.id())));
    assertThat(count(quiet, "hot")).isEqualTo(4_000);
  }

  @Test
  void aMergeOnOneEntityWithManyTaggersIsTakenBack() throws IOException {
    Tenant acme = nodes.tenant();
    importInto(
        acme,
        text(
            HEADER
                + IntStream.range(0, 1_500)
                    .mapToObj(i -> "deal,0,hot,u" + i + "\n")
                    .collect(Collectors.joining())));
    acme.apply(DEAL, Apply.tags("warm")).join();
    Job merge = awaitJob(acme, acme.tags().merge("hot", "warm"));

    awaitJob(acme, acme.undo(Undo.job(merge.id())));

    assertThat(List.of(count(acme, "hot"), count(acme, "warm"))).containsExactly(1_500L, 1L);
  }

  @Test
  void whatAWriteMovedDuringAMergeGoesBackWithTheMergeAndNotWithItsWriter() {
    Tenant quiet = quiet();
    quiet.apply(DEAL, Apply.tags("hot").by("ann")).join();
    quiet.tags().create(TagEdit.named("warm")).join();
    Job merge = quiet.tags().merge("hot", "warm").join();
    quiet.as("bob").apply(DEAL, Apply.tags("hot")).join();
    Tenant acme = nodes.tenant();
    awaitJob(acme, completedFuture(merge));

    awaitJob(acme, acme.undo(Undo.actor("bob", TestClock.START)));
    assertThat(count(acme, "warm")).isEqualTo(1);

    awaitJob(acme, acme.undo(Undo.job(merge.id())));
    assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("hot");
  }

  @Test
  void aCallersChainOfMergesIsTakenBackEvenIntoASystemTag() {
    Tenant acme = nodes.tenant();
    nodes.first().system().tags().create(TagEdit.named("c")).join();
    acme.apply(DEAL, Apply.tags("a")).join();
    acme.tags().create(TagEdit.named("b")).join();
    Job first = awaitJob(acme, acme.as("bob").tags().merge("a", "b"));
    awaitJob(acme, acme.as("bob").tags().merge("b", "c"));
    assertRefused(Code.NAME_TAKEN, acme.undo(Undo.job(first.id())));

    awaitJob(acme, acme.undo(Undo.actor("bob", TestClock.START)));

    assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("a");
    assertThat(acme.tags().list(TagSearch.everything()).join().items())
        .hasSize(3)
        .allMatch(each -> each.tag().aliases().isEmpty());
  }

  @Test
  void aCallersJobCountsWholeThoughItOutlastsTheSpan() {
    Tenant quiet = quiet();
    quiet.apply(DEAL, Apply.tags("hot")).join();
    Job deletion = quiet.as("bob").tags().delete("hot").join();
    nodes.clock().advance(Duration.ofHours(2));
    Tenant acme = nodes.tenant();
    awaitJob(acme, completedFuture(deletion));

    awaitJob(
        acme, acme.undo(Undo.actor("bob", TestClock.START).to(TestClock.START.plusSeconds(1))));

    assertThat(acme.entity(DEAL).join().tagNames()).containsExactly("hot");
  }

  @Test
  void aCallerIsNotUndoneWhileAJobOfTheirsRuns() {
    Tenant quiet = quiet();
    quiet.apply(DEAL, Apply.tags("hot")).join();
    Job bulk = quiet.as("bob").bulk(Bulk.remove(Search.everything(), Remove.tags("hot"))).join();
    Undo ofBob = Undo.actor("bob", TestClock.START);

    assertRefused(Code.INVALID_REQUEST, quiet.undo(ofBob));
    assertRefused(Code.INVALID_REQUEST, quiet.previewUndo(ofBob));
    assertThat(quiet.previewUndo(Undo.actor("anonymous", TestClock.START)).join()).isOne();

    quiet.cancelJob(bulk.id()).join();
    assertThat(quiet.previewUndo(ofBob).join()).isZero();
  }

  @Test
  void anImportThatBrokeOffIsUndoneWithoutAnotherOneThatRanMeanwhile() {
    Tenant acme = nodes.tenant();
    InputStream broken =
        new SequenceInputStream(
            rows(4_500),
            then(
                () -> {
                  importInto(acme, text(HEADER + "deal,0,other,ann\n"));
                  throw new IOException("the connection was lost");
                }));
    assertThatThrownBy(() -> importInto(acme, broken)).isInstanceOf(IOException.class);
    Job failed =
        acme.jobs(JobSearch.everything().withStatus(Job.Status.FAILED)).join().items().get(0);
    assertThat(count(acme, "hot")).isPositive().isEqualTo(failed.processed());

    awaitJob(acme, acme.undo(Undo.job(failed.id())));

    assertThat(List.of(count(acme, "hot"), count(acme, "other"))).containsExactly(0L, 1L);
  }

  @Test
  void aSilentImportFailsByItselfAndIsStillUndoneWholeIfItGoesOn() throws IOException {
    Tenant acme = nodes.tenant();
    InputStream slow =
        new SequenceInputStream(
            rows(4_500),
            then(
                () -> {
                  nodes.clock().advance(Duration.ofMinutes(2));
                  return Outcomes.eventually(
                      () -> acme.jobs(JobSearch.everything().withStatus(Job.Status.FAILED)),
                      jobs -> jobs.items().size() == 1);
                }));
    Job imported = acme.job(importInto(acme, slow)).join();
    assertThat(imported.status()).isEqualTo(Job.Status.DONE);
    assertThat(imported.processed()).isEqualTo(4_500);

    awaitJob(acme, acme.undo(Undo.job(imported.id())));

    assertThat(count(acme, "hot")).isZero();
  }

  @Test
  void nothingIsUndoneOnceSomeOfItsEventsAreGone() throws IOException {
    Tenant acme = nodes.tenant();
    String imported = importInto(acme, rows(3));
    nodes.clock().advance(Duration.ofHours(1));
    acme.apply(DEAL, Apply.tags("late")).join();
    try (Store store = nodes.openStore()) {
      store.events().trim(acme.id(), 4).join();
    }

    assertRefused(Code.CURSOR_EXPIRED, acme.undo(Undo.job(imported)));
    assertRefused(Code.CURSOR_EXPIRED, acme.undo(Undo.actor("anonymous", TestClock.START)));

    awaitJob(acme, acme.undo(Undo.actor("anonymous", nodes.clock().instant())));
    assertThat(List.of(count(acme, "hot"), count(acme, "late"))).containsExactly(3L, 0L);
  }

  @Test
  void whatIsErasedOrAboutToBeStaysGone() {
    Tenant acme = nodes.tenant();
    acme.apply(DEAL, Apply.tags("hot").by("ann")).join();
    acme.apply(DEAL, Apply.tags("hot").by("bob")).join();
    acme.apply(DEAL, Apply.tags("hot").by("cy")).join();
    Job removal = awaitJob(acme, acme.bulk(Bulk.remove(Search.everything(), Remove.tags("hot"))));
    Job erasure = awaitJob(acme, acme.eraseTagger("ann"));
    // No node delivers to this webhook, so the second erasure waits for it.
    acme.webhooks().create(WebhookEdit.to("https://hooks.invalid/tags")).join();
    acme.apply(DEAL, Apply.tags("cold").by("bob")).join();
    Job waiting = acme.eraseTagger("bob").join();
    Outcomes.eventually(() -> acme.job(waiting.id()), job -> job.processed() > 0);

    Job undo = awaitJob(acme, acme.undo(Undo.job(removal.id())));

    assertThat(acme.job(waiting.id()).join().status()).isEqualTo(Job.Status.RUNNING);
    assertThat(List.of(count(acme, "hot"), undo.skipped())).containsExactly(1L, 2L);
    assertRefused(Code.INVALID_REQUEST, acme.undo(Undo.job(erasure.id())));
  }

  @Test
  void anUpdateThatDoesNotSayWhatItReplacedIsSkipped() {
    Tenant acme = nodes.tenant();
    acme.apply(DEAL, Apply.tags("hot").by("ann")).join();
    acme.as("bob")
        .apply(DEAL, Apply.tags("hot").by("ann").metadata(JsonText.of("{\"n\":1}")))
        .join();
    try (Store store = nodes.openStore()) {
      Envelope event = store.events().read(acme.id(), 2, 1).join().events().get(0);
      String format1 = event.data().substring(0, event.data().indexOf(",\"previous\"")) + "}";
      var old =
          new Envelope(
              event.sequence(),
              event.id(),
              event.type(),
              event.version(),
              event.time(),
              event.recordedAt(),
              event.actorType(),
              event.actorId(),
              event.subject(),
              format1);
      store.events().replace(acme.id(), List.of(new Change<>(event, old))).join();
    }

    Job undo = awaitJob(acme, acme.undo(Undo.actor("bob", TestClock.START)));

    assertThat(List.of(undo.changed(), undo.skipped(), count(acme, "hot")))
        .containsExactly(0L, 1L, 1L);
  }

  /** Starts a node that commits a part of the undo, and then hangs in its next commit. */
  private HeldCommit stopAfterFirstCommit(Tenant quiet, Job undo) {
    var store = new FaultyStore(nodes.openStore());
    HeldCommit first = store.holdNextCommit();
    nodes.startOn(store, UnaryOperator.identity());
    first.arrival().join();
    HeldCommit next = store.holdNextCommit();
    first.release().join();
    next.arrival().join();
    assertThat(quiet.job(undo.id()).join().changed()).isBetween(1L, 3_999L);
    return next;
  }

  private Tenant quiet() {
    return nodes.startQuiet().tenant(Nodes.TENANT);
  }

  private static long count(Tenant tenant, String tag) {
    return requireNonNull(tenant.tags().get(tag).join().counts()).taggings();
  }

  private static String importInto(Tenant tenant, InputStream file) throws IOException {
    return requireNonNull(tenant.files().importCsv(file, CsvImport.DEFAULTS).job());
  }

  private static InputStream rows(int count) {
    return text(
        HEADER
            + IntStream.range(0, count)
                .mapToObj(i -> "deal," + i + ",hot,ann\n")
                .collect(Collectors.joining()));
  }

  private static InputStream text(String file) {
    return new ByteArrayInputStream(file.getBytes(UTF_8));
  }

  /** The end of a file, which takes a step when it is read. */
  private static InputStream then(Step<?> step) {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        Object unused = step.get();
        return -1;
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        return read();
      }
    };
  }

  private interface Step<T> {
    T get() throws IOException;
  }
}
