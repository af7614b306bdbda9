package dev.tagyard.engine.internal.background;

import dev.tagyard.engine.internal.write.CommitBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of the log that holds a job's events, among others. An undo reads only that.
 *
 * @param through null until the job ends
 */
public record JobSpan(long after, @Nullable Long through) {
  private static final String NOTE = "span";
  private static final String TO = " to ";

  /** Notes that the job's events begin with this commit's. */
  static JobRecord open(CommitBuilder builder, JobRecord job) {
    return job.job().kind().canBeUndone() ? job.note(NOTE, builder.base().sequence()) : job;
  }

  /** Notes that they end with this commit's, which must all have been decided. */
  static JobRecord close(CommitBuilder builder, JobRecord job) {
    long through = builder.base().sequence() + builder.draft().events().size();
    return of(job).map(span -> job.note(NOTE, span.after + TO + through)).orElse(job);
  }

  /** Notes that it has more events after all. */
  static JobRecord reopen(JobRecord job) {
    return of(job).map(span -> job.note(NOTE, span.after)).orElse(job);
  }

  /** Empty for a job that cannot be undone, or that format 1 stored. */
  public static Optional<JobSpan> of(JobRecord job) {
    return job.note(NOTE)
        .map(text -> text.split(TO, -1))
        .map(
            ends ->
                new JobSpan(
                    Long.parseLong(ends[0]), ends.length == 1 ? null : Long.valueOf(ends[1])));
  }
}
