package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.internal.write.CommitBuilder;
import java.util.concurrent.CompletableFuture;

/** The work of one kind of job. */
public interface JobSteps {
  /** Does a bounded part of the job, and returns its new state: ended, if nothing is left. */
  CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job);

  /** What is left to do in the commit that marks the job as done. */
  default void finish(CommitBuilder builder, JobRecord job) {}

  /** Runs in the commit that ends the job, done or failed, and returns the job to store. */
  default JobRecord close(CommitBuilder builder, JobRecord job) {
    return job;
  }
}
