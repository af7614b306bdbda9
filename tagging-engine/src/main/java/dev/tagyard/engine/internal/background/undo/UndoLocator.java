package dev.tagyard.engine.internal.background.undo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.JobSpan;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.log.LogReader;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Finds the span of the log that an undo takes back. Refuses one that is trimmed or still growing.
 */
record UndoLocator(TagRepository repository, DocumentStore documents, LogReader log, Jobs jobs) {
  private static final int JOBS_PER_PAGE = 200;

  /** A deletion or a merge ends with its own event, and at most one for the target. */
  private static final int EVENTS_AT_END = 2;

  /** What to take back, and where in it to look for deleted tags. */
  record Located(UndoScope scope, long tagsAfter) {}

  CompletableFuture<Located> locate(TenantId tenant, Undo request) {
    return request instanceof Undo.OfJob of
        ? ofJob(tenant, of)
        : ofActor(tenant, (Undo.OfActor) request);
  }

  private CompletableFuture<Located> ofJob(TenantId tenant, Undo.OfJob request) {
    return jobs.find(tenant, request.job())
        .thenCompose(
            found -> {
              if (found.isEmpty()) {
                return missing(tenant, request.job());
              }
              JobRecord job = requireUndoable(found.get());
              return repository
                  .head(tenant)
                  .thenCompose(head -> spanOf(tenant, job, LogReader.endOf(head)))
                  .thenCombine(
                      log.floor(tenant), (span, floor) -> located(request, job, span, floor));
            });
  }

  private static JobRecord requireUndoable(JobRecord record) {
    Job job = record.job();
    if (!job.kind().canBeUndone()) {
      throw Code.INVALID_REQUEST.refusal(
          job.kind() == Job.Kind.RUN_RULE
              ? "a job of the kind %s cannot be undone; change or delete the rule"
              : "a job of the kind %s cannot be undone",
          Words.of(job.kind()));
    }
    requireEnded(record);
    if (job.status() == Job.Status.FAILED && retiresTag(job)) {
      throw Code.INVALID_REQUEST.refusal(
          "the job %s failed part of the way; delete or merge the tag again, and then undo that job and this one",
          job.id());
    }
    return record;
  }

  /** An import that was cut off looks as if it were running for a while. */
  private static void requireEnded(JobRecord record) {
    if (record.isRunning() && record.job().kind() != Job.Kind.IMPORT) {
      throw Code.INVALID_REQUEST.refusal(
          "the job %s is still running; undo it when it has ended or been cancelled",
          record.job().id());
    }
  }

  /** Whether the caller's changes include the job's. */
  private static boolean includes(Undo.OfActor request, JobRecord record) {
    Job job = record.job();
    return job.kind().canBeUndone()
        && request.actor().equals(job.actor())
        && request.covers(job.createdAt());
  }

  private static Located located(Undo.OfJob request, JobRecord job, JobSpan span, long floor) {
    long through = requireNonNull(span.through());
    if (floor > span.after() && through > span.after()) {
      throw UndoReader.expired();
    }
    boolean isExact = JobSpan.of(job).isPresent();
    if (!retiresTag(job.job())) {
      var scope = new UndoScope(request, span.after(), span.after(), through, Set.of());
      return new Located(scope, job.job().kind() == Job.Kind.UNDO ? span.after() : through);
    }
    // The commit that starts it may archive the tag, or move the target, in the caller's name.
    var scope =
        new UndoScope(request, span.after(), span.after() + (isExact ? 1 : 0), through, Set.of());
    return new Located(
        scope, isExact ? Math.max(span.after(), through - EVENTS_AT_END) : span.after());
  }

  private static boolean retiresTag(Job job) {
    return job.kind() == Job.Kind.DELETE_TAG || job.kind() == Job.Kind.MERGE_TAGS;
  }

  /** Format 1 kept no span, so a job of its is looked for from when it was created. */
  private CompletableFuture<JobSpan> spanOf(TenantId tenant, JobRecord job, long head) {
    return JobSpan.of(job)
        .map(
            span ->
                completedFuture(
                    new JobSpan(span.after(), requireNonNullElse(span.through(), head))))
        .orElseGet(
            () ->
                keptSince(tenant, job.job().createdAt(), head)
                    .thenApply(after -> new JobSpan(after, head)));
  }

  /** Retention drops a job along with its events. */
  private CompletableFuture<Located> missing(TenantId tenant, String id) {
    return repository
        .head(tenant)
        .thenCompose(
            head ->
                JobIds.hasForm(id)
                    ? keptSince(tenant, JobIds.timeOf(id), LogReader.endOf(head))
                    : completedFuture(0L))
        .thenCompose(kept -> failedFuture(Jobs.notFound(id)));
  }

  private CompletableFuture<Located> ofActor(TenantId tenant, Undo.OfActor request) {
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenAccept(
            running ->
                running.stream()
                    .map(JobRecord::read)
                    .filter(job -> includes(request, job))
                    .forEach(UndoLocator::requireEnded))
        .thenCompose(unused -> repository.head(tenant))
        .thenApply(LogReader::endOf)
        .thenCompose(
            head ->
                keptSince(tenant, request.from(), head)
                    .thenCompose(after -> scopeOf(tenant, request, after, head)))
        .thenApply(scope -> new Located(scope, scope.after()));
  }

  private CompletableFuture<UndoScope> scopeOf(
      TenantId tenant, Undo.OfActor request, long after, long head) {
    Instant to = request.to();
    return to == null
        ? completedFuture(new UndoScope(request, after, head, head, Set.of()))
        : log.lastBefore(tenant, to, after, head)
            .thenCombine(
                endOfJobs(tenant, request, head),
                (own, end) ->
                    new UndoScope(
                        request, after, own, Math.max(own, Math.min(end, head)), Set.of()));
  }

  /** The last sequence of the jobs that the caller requested in the span, which may outlast it. */
  private CompletableFuture<Long> endOfJobs(TenantId tenant, Undo.OfActor request, long head) {
    var end = new AtomicLong();
    Consumer<List<Document>> visit =
        page ->
            page.stream()
                .map(JobRecord::read)
                .filter(job -> includes(request, job))
                .forEach(
                    job ->
                        end.accumulateAndGet(
                            JobSpan.of(job).map(JobSpan::through).orElse(head), Math::max));
    String first = JobIds.boundary(Times.later(request.from(), Instant.EPOCH));
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenAccept(visit)
        .thenCompose(
            unused ->
                Pager.<Document>walk(
                    JOBS_PER_PAGE,
                    last ->
                        documents.page(
                            DocumentKind.FINISHED_JOB,
                            tenant,
                            last == null ? first : last.id(),
                            JOBS_PER_PAGE),
                    page -> {
                      visit.accept(page);
                      return completedFuture(
                          page.stream().allMatch(job -> request.covers(JobIds.timeOf(job.id()))));
                    }))
        .thenApply(done -> end.get());
  }

  /** The last sequence before a time. Refuses if events since that time may have been trimmed. */
  private CompletableFuture<Long> keptSince(TenantId tenant, Instant time, long head) {
    return log.floor(tenant)
        .thenCompose(
            floor ->
                log.oldestTime(tenant)
                    .thenCompose(
                        oldest -> {
                          if (floor > 0 && oldest.map(time::isBefore).orElse(true)) {
                            throw UndoReader.expired();
                          }
                          return log.lastBefore(tenant, time, Math.min(floor, head), head);
                        }));
  }
}
