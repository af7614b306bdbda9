package dev.tagyard.domain.search;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists jobs, newest first. Each method returns a copy. */
public final class JobSearch implements Paged<JobSearch> {
  private final Set<Job.Status> statuses;
  private final Paging paging;

  private JobSearch(Set<Job.Status> statuses, Paging paging) {
    statuses = Set.copyOf(statuses);
    this.statuses = statuses;
    this.paging = paging;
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

  /** Empty for any. */
  public Set<Job.Status> statuses() {
    return statuses;
  }

  @Override
  public Paging paging() {
    return paging;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobSearch that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "JobSearch" + values();
  }

  private List<?> values() {
    return Arrays.asList(statuses, paging);
  }
}
