package dev.tagyard.engine.internal.background.erasure;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.Json;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.JobSteps;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.log.UnloggedChanges;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Erases an entity or a tagger. The job makes the {@linkplain ErasureRemovals removals}, waits for
 * the log's consumers to pass them, and then redacts {@linkplain LogRedactor the log} and
 * {@linkplain JobRedactor the finished jobs}.
 */
public final class ErasureSteps implements JobSteps {
  private static final Duration LONGEST_WAIT = Duration.ofHours(24);

  private final TagRepository repository;
  private final DocumentStore documents;
  private final NodeClock clock;
  private final Consumers consumers;
  private final ErasureRemovals removals;
  private final LogRedactor log;
  private final JobRedactor jobs;

  /**
   * How far the redaction has come. It is not in the job, since a backup or a copy may hold events
   * as they were read before that: there, the redaction must begin again.
   */
  private record Progress(long sequence, JobRedactor.Position jobs) {
    static final Progress START = new Progress(0, JobRedactor.Position.START);

    static Progress read(Document document) {
      var data = Json.stored("the redaction's progress", document.data());
      return new Progress(
          data.path("sequence").asLong(),
          new JobRedactor.Position(
              data.path("job").textValue(), data.path("onlyWithProblems").asBoolean()));
    }

    String data() {
      return Json.newObject()
          .put("sequence", sequence)
          .put("job", jobs.after())
          .put("onlyWithProblems", jobs.onlyWithProblems())
          .toString();
    }
  }

  public ErasureSteps(
      TagRepository repository,
      DocumentStore documents,
      NodeClock clock,
      Writer writer,
      Consumers consumers,
      LogRedactor log) {
    this.repository = repository;
    this.documents = documents;
    this.clock = clock;
    this.consumers = consumers;
    this.removals = new ErasureRemovals(repository, writer);
    this.log = log;
    this.jobs = new JobRedactor(documents);
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    ErasureRemovals.Cut cut = ErasureRemovals.cutOf(job).orElse(null);
    if (cut == null) {
      return removals.step(tenant, job);
    }
    return documents
        .read(DocumentKind.REDACTION, tenant, job.job().id())
        .thenCompose(
            stored ->
                (stored.isPresent() ? completedFuture(true) : mayRedact(tenant, job, cut))
                    .thenCompose(
                        ready ->
                            ready
                                ? redact(tenant, job.ready(), cut.sequence(), stored.orElse(null))
                                : completedFuture(job.waiting(clock.now()))));
  }

  /** Tells snapshots of the redaction. Even a job that has failed may have made a part of it. */
  @Override
  public JobRecord close(CommitBuilder builder, JobRecord job) {
    UnloggedChanges unlogged =
        UnloggedChanges.of(
            builder.catalog().settings().document(DocumentKind.UNLOGGED, UnloggedChanges.ID));
    builder.put(
        DocumentKind.UNLOGGED,
        UnloggedChanges.ID,
        unlogged.dataAfterErasure(builder.version(), job.note(ErasureSubject.ENTITY)));
    builder.put(DocumentKind.REDACTION, job.job().id(), null);
    return ErasureSubject.of(job).redact(job);
  }

  /** An entity's events are found by its history, which a migration may still be filling in. */
  private CompletableFuture<Boolean> mayRedact(
      TenantId tenant, JobRecord job, ErasureRemovals.Cut cut) {
    return repository
        .head(tenant)
        .thenCompose(
            head -> {
              if (job.job().kind() == Job.Kind.ERASE_ENTITY && head.historyAfter() > 0) {
                return completedFuture(false);
              }
              return clock.now().isBefore(cut.time().plus(LONGEST_WAIT))
                  ? consumers
                      .havePassed(tenant, head, cut.sequence())
                      .thenCombine(
                          RedactionPause.isInForce(documents, tenant, clock.now()),
                          (passed, paused) -> passed && !paused)
                  : completedFuture(true);
            });
  }

  private CompletableFuture<JobRecord> redact(
      TenantId tenant, JobRecord job, long cut, @Nullable Document stored) {
    Progress from = stored == null ? Progress.START : Progress.read(stored);
    CompletableFuture<Optional<Progress>> step =
        from.sequence() < cut
            ? log.redactNext(tenant, job, from.sequence(), cut)
                .thenApply(reached -> Optional.of(new Progress(reached, from.jobs())))
            : jobs.redactNext(tenant, ErasureSubject.of(job), from.jobs())
                .thenApply(next -> next.map(page -> new Progress(from.sequence(), page)));
    return step.thenCompose(
        next ->
            next.isEmpty()
                ? log.dropTrimmed(tenant).thenApply(unused -> job.ended(Job.Status.DONE))
                : documents
                    .replace(
                        DocumentKind.REDACTION, tenant, job.job().id(), stored, next.get().data())
                    .thenApply(unused -> job));
  }
}
