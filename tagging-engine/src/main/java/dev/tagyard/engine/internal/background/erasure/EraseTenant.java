package dev.tagyard.engine.internal.background.erasure;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.JobSteps;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Purges a tenant that has been closed for erasure. The job is the system's, and names the version
 * that closed the tenant, so it can never touch a later tenant of the same name.
 */
public record EraseTenant(TagRepository repository, NodeClock clock, Ticker ticker)
    implements JobSteps, TaskRunner {
  static final String TENANT = "tenant";
  private static final String VERSION = "version";
  private static final Duration GRACE = Duration.ofMinutes(1);

  /**
   * Closes the tenant, and returns the version that did. The hint covers a job that never starts.
   */
  static String close(CommitBuilder builder) {
    if (builder.base().phase() == Head.Phase.ERASING) {
      return builder.base().version();
    }
    if (!builder.base().isEmpty()) {
      builder.markDue(BackgroundTask.ERASE, builder.draft().now().plus(GRACE));
      builder.fence(null, Head.Phase.ERASING);
    }
    return builder.version();
  }

  static JobRecord start(CommitBuilder builder, TenantId tenant, String version) {
    return JobRecord.start(builder, Job.Kind.ERASE_TENANT, List.of())
        .note(TENANT, tenant)
        .note(VERSION, version);
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId system, JobRecord job) {
    return repository
        .purge(TenantId.of(job.note(TENANT).orElseThrow()), job.note(VERSION).orElseThrow())
        .thenApply(gone -> gone ? job.plus(1).ended(Job.Status.DONE) : job.plus(1));
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    var slice = ticker.startStopwatch();
    return Futures.until(
            () ->
                repository
                    .purge(tenant, head.version())
                    .thenApply(gone -> gone || slice.passed(SLICE)))
        .thenApply(unused -> Optional.of(clock.now()));
  }

  @Override
  public Head.Phase phase() {
    return Head.Phase.ERASING;
  }
}
