package dev.tagyard.domain.job;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.entity.EntityRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A background job, as callers see it.
 *
 * @param summary for people: which tags or rule it is about, as in "merge SciFi into Sci-Fi". Null
 *     if it is about none.
 * @param processed how many entities it has dealt with; for an import, how many rows; for a
 *     tenant's erasure, how many steps it has taken
 * @param changed how many of those a bulk change or an undo has changed
 * @param refused how many of them refused the change
 * @param skipped how many taggings an undo has left as they are
 * @param problems the first {@value #MAX_PROBLEMS} refusals
 * @param actor the caller who requested it; null for a job that format 1 stored
 * @param finishedAt null while it runs, and for a job that ended in format 1
 */
public record Job(
    String id,
    Kind kind,
    @Nullable String summary,
    Status status,
    long processed,
    long changed,
    long refused,
    long skipped,
    List<Problem> problems,
    @Nullable String actor,
    Instant createdAt,
    @Nullable Instant finishedAt) {
  public static final String ID_PREFIX = "job_";
  public static final int MAX_PROBLEMS = 100;

  @Internal
  public Job {
    problems = List.copyOf(problems);
  }

  /** Why an entity refused a job's change. */
  public record Problem(EntityRef entity, Code code, String detail) {}

  /** What a job does. */
  public enum Kind {
    DELETE_TAG,
    MERGE_TAGS,
    REMOVE_TAGGER,
    RUN_RULE,
    ERASE_TENANT,
    ERASE_ENTITY,
    ERASE_TAGGER,
    BULK,
    IMPORT,
    UNDO;

    /** Any other kind must finish, since a part of its work would leave the tenant inconsistent. */
    public boolean canBeCancelled() {
      return this == BULK || this == UNDO;
    }

    /** What a rule has done follows the rule, and what is erased is gone. */
    public boolean canBeUndone() {
      return switch (this) {
        case DELETE_TAG, MERGE_TAGS, REMOVE_TAGGER, BULK, IMPORT, UNDO -> true;
        default -> false;
      };
    }
  }

  /** A job's status. */
  public enum Status {
    RUNNING,
    DONE,
    FAILED,
    CANCELLED
  }
}
