package dev.tagyard.domain.job;

/**
 * Long work, as callers see it.
 *
 * @param processed how many entities it has dealt with; for an erasure, how many steps it has taken
 */
public record Job(String id, Kind kind, Status status, long processed) {
  public static final String ID_PREFIX = "job_";

  /** What a job does. */
  public enum Kind {
    DELETE_TAG,
    MERGE_TAGS,
    REMOVE_TAGGER,
    RUN_RULE,
    ERASE_TENANT
  }

  /** Where a job stands. */
  public enum Status {
    RUNNING,
    DONE,
    FAILED
  }
}
