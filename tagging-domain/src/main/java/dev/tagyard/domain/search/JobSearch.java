package dev.tagyard.domain.search;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.job.Job;
import java.util.List;
import java.util.Set;

/**
 * Lists jobs, newest first. Each method returns a copy.
 *
 * @param statuses empty for any
 */
public record JobSearch(Set<Job.Status> statuses, Paging paging) implements Paged<JobSearch> {
  public JobSearch {
    statuses = Set.copyOf(statuses);
  }

  public static JobSearch everything() {
    return new JobSearch(Set.of(), Paging.FIRST);
  }

  /** Only the jobs that have one of these statuses. */
  public JobSearch withStatus(Job.Status... any) {
    return new JobSearch(Set.copyOf(List.of(any)), paging);
  }

  @Override
  public JobSearch paging(Paging newPaging) {
    return new JobSearch(statuses, newPaging);
  }

  @Internal
  public boolean admits(Job.Status status) {
    return statuses.isEmpty() || statuses.contains(status);
  }
}
