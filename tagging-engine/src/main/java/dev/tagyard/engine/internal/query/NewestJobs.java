package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.query.selection.Slice;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Finds a tenant's newest jobs. A store lists documents oldest first, so this halves a span of time
 * until its jobs fit in one read, and takes the later half first. The reads grow with the logarithm
 * of the number of jobs.
 */
final class NewestJobs {
  private static final int JOBS_A_READ = 200;

  /** After passing over this many that the filter leaves out, it ends the page short. */
  private static final int MOST_PASSED_OVER = 10_000;

  private final TagRepository repository;
  private final DocumentStore documents;
  private final NodeClock clock;
  private final Executor workers;

  private final TenantId tenant;
  private final JobSearch search;
  private final NavigableMap<String, Job> running = new TreeMap<>();
  private final List<Job> found = new ArrayList<>();
  private int passedOver;
  private String reached = "";

  NewestJobs(
      TagRepository repository,
      DocumentStore documents,
      NodeClock clock,
      Executor workers,
      TenantId tenant,
      JobSearch search) {
    this.repository = repository;
    this.documents = documents;
    this.clock = clock;
    this.workers = workers;

    this.tenant = tenant;
    this.search = search;
  }

  /**
   * A page of the jobs that are older than {@code before}, or of all if that is null. It reads the
   * running ones, the head, then the finished ones: so a job that ends meanwhile is not missed.
   */
  CompletableFuture<Slice<Job>> before(@Nullable String before) {
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenCompose(
            all -> {
              all.stream()
                  .filter(document -> isBefore(document, before))
                  .forEach(document -> running.put(document.id(), Jobs.read(document)));
              return repository.head(tenant);
            })
        .thenCompose(
            head ->
                search.statuses().equals(Set.of(Job.Status.RUNNING))
                    ? completedFuture(null)
                    : visitFinished(null, before))
        .thenApply(done -> slice());
  }

  /** Visits the finished jobs in a span, newest first. It excludes {@code after}'s own id. */
  private CompletableFuture<Void> visitFinished(@Nullable String after, @Nullable String before) {
    if (isFull()) {
      return completedFuture(null);
    }
    return repository
        .documents(tenant, DocumentKind.FINISHED_JOB.word(), after, JOBS_A_READ)
        .thenComposeAsync(
            read -> {
              List<Document> oldest =
                  read.stream().filter(document -> isBefore(document, before)).toList();
              CompletableFuture<Void> newer =
                  oldest.size() < JOBS_A_READ
                      ? completedFuture(null)
                      : visitInHalves(oldest.get(JOBS_A_READ - 1).id(), before);
              return newer.thenRun(() -> visit(oldest));
            },
            workers);
  }

  private CompletableFuture<Void> visitInHalves(String after, @Nullable String before) {
    long start = JobIds.timeOf(after).toEpochMilli();
    long end = (before == null ? clock.now() : JobIds.timeOf(before)).toEpochMilli();
    if (end - start < 2) {
      return visitFinished(after, before);
    }
    String middle = JobIds.boundary(Instant.ofEpochMilli((start + end) / 2));
    return visitFinished(middle, before).thenCompose(done -> visitFinished(after, middle));
  }

  private void visit(List<Document> oldestFirst) {
    for (int i = oldestFirst.size() - 1; i >= 0 && !isFull(); i--) {
      Document document = oldestFirst.get(i);
      running.remove(document.id());
      takeRunningAfter(document.id());
      take(Jobs.read(document));
    }
  }

  private void takeRunningAfter(String id) {
    while (!running.isEmpty() && running.lastKey().compareTo(id) > 0) {
      take(running.pollLastEntry().getValue());
    }
  }

  private void take(Job job) {
    reached = job.id();
    if (search.admits(job.status())) {
      found.add(job);
    } else {
      passedOver++;
    }
  }

  private Slice<Job> slice() {
    int limit = search.paging().limit();
    if (!isFull()) {
      takeRunningAfter("");
    } else if (found.size() <= limit) {
      return new Slice<>(found, Bound.excluding(reached), null);
    }
    return Slice.of(found, limit, job -> List.of(job.id()));
  }

  private boolean isFull() {
    return found.size() > search.paging().limit() || passedOver >= MOST_PASSED_OVER;
  }

  private static boolean isBefore(Document job, @Nullable String before) {
    return before == null || job.id().compareTo(before) < 0;
  }
}
