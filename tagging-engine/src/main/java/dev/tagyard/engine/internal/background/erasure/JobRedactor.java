package dev.tagyard.engine.internal.background.erasure;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Redacts the finished jobs that name an erasure's subject, a page at a time. Any job may name a
 * tagger. An entity is named only by a job with problems, and by one that format 1 began.
 */
record JobRedactor(DocumentStore documents) {
  private static final int JOBS_PER_PAGE = 200;

  /** The next page: of all jobs after an id, or only of those with problems. */
  record Position(@Nullable String after, boolean onlyWithProblems) {
    static final Position START = new Position(null, false);
  }

  /** Redacts a page, and returns the next. Empty once that was the last. */
  CompletableFuture<Optional<Position>> redactNext(
      TenantId tenant, ErasureSubject subject, Position from) {
    DocumentKind listed =
        from.onlyWithProblems() ? DocumentKind.JOB_WITH_PROBLEMS : DocumentKind.FINISHED_JOB;
    return documents
        .page(listed, tenant, from.after(), JOBS_PER_PAGE)
        .thenCompose(
            page ->
                (from.onlyWithProblems() ? jobsOf(tenant, page) : completedFuture(page))
                    .thenCompose(
                        jobs ->
                            Futures.all(
                                jobs.stream().map(job -> redact(tenant, subject, job)).toList()))
                    .thenApply(
                        redacted ->
                            redacted.contains(false)
                                ? Optional.of(from)
                                : next(subject, from, page)));
  }

  private static Optional<Position> next(
      ErasureSubject subject, Position from, List<Document> page) {
    if (page.size() < JOBS_PER_PAGE) {
      return Optional.empty();
    }
    Document last = page.get(page.size() - 1);
    // Format 1's jobs are the oldest, and have no actor.
    boolean onlyWithProblems =
        from.onlyWithProblems()
            || (subject instanceof ErasureSubject.OfEntity
                && JobRecord.read(last).job().actor() != null);
    return Optional.of(new Position(last.id(), onlyWithProblems));
  }

  /** Retention drops a job before its mark. */
  private CompletableFuture<List<Document>> jobsOf(TenantId tenant, List<Document> marks) {
    return Futures.all(
            marks.stream()
                .map(mark -> documents.read(DocumentKind.FINISHED_JOB, tenant, mark.id()))
                .toList())
        .thenApply(found -> found.stream().flatMap(Optional::stream).toList());
  }

  /** Returns false if another erasure changed the job first. */
  private CompletableFuture<Boolean> redact(
      TenantId tenant, ErasureSubject subject, Document stored) {
    JobRecord job = JobRecord.read(stored);
    JobRecord redacted = subject.redact(job);
    return redacted.equals(job)
        ? completedFuture(true)
        : documents
            .replace(DocumentKind.FINISHED_JOB, tenant, stored.id(), stored, redacted.text())
            .thenApply(Optional::isPresent);
  }
}
