package dev.tagyard.domain.job;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A background job, as callers see it.
 *
 * @param processed how many entities it has dealt with; for an erasure, how many steps it has taken
 * @param actor the caller who requested it; null for a job that format 1 stored
 * @param finishedAt null while it runs, and for a job that ended in format 1
 */
public record Job(
    String id,
    Kind kind,
    Status status,
    long processed,
    @Nullable String actor,
    Instant createdAt,
    @Nullable Instant finishedAt) {
  public static final String ID_PREFIX = "job_";

  /** What a job does. */
  public enum Kind {
    DELETE_TAG,
    MERGE_TAGS,
    REMOVE_TAGGER,
    RUN_RULE,
    ERASE_TENANT
  }

  /** A job's status. */
  public enum Status {
    RUNNING,
    DONE,
    FAILED
  }
}
