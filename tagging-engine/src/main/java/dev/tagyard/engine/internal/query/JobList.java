package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.internal.background.job.NewestJobs;
import dev.tagyard.port.Bound;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Answers a {@link JobSearch}. */
final class JobList {
  private JobList() {}

  static CompletableFuture<Page<Job>> page(NewestJobs jobs, TenantId tenant, JobSearch search) {
    var cursors =
        new Cursors(tenant, List.of(Cursors.Form.JOB_ID), () -> List.of("jobs", search.statuses()));
    Bound from = cursors.start(search.paging());
    return jobs.before(from == null ? null : from.parts().get(0))
        .thenApply(slice -> cursors.page(slice, null));
  }
}
