package dev.tagyard.engine.internal.background;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.rest.JobJson;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job, or one of its decisions, has done. {@link Job} explains the fields. */
public record JobCounts(
    long processed, long changed, long refused, long skipped, List<Job.Problem> problems) {
  static final JobCounts NONE = processed(0);

  static JobCounts of(Job job) {
    return new JobCounts(
        job.processed(), job.changed(), job.refused(), job.skipped(), job.problems());
  }

  static JobCounts processed(long entities) {
    return new JobCounts(entities, 0, 0, 0, List.of());
  }

  public static JobCounts ofEntity(boolean changed, long skipped) {
    return new JobCounts(1, changed ? 1 : 0, 0, skipped, List.of());
  }

  static JobCounts ofRefusal(EntityRef entity, Refusal refusal) {
    return new JobCounts(
        1, 0, 1, 0, List.of(new Job.Problem(entity, refusal.code(), refusal.detail())));
  }

  static JobCounts read(ObjectNode job) {
    return new JobCounts(
        job.path("processed").asLong(),
        job.path("changed").asLong(),
        job.path("refused").asLong(),
        job.path("skipped").asLong(),
        Fields.of(job)
            .optional("problems", Shape.OBJECT.map(JobJson::readProblem).list())
            .orElse(List.of()));
  }

  void writeTo(ObjectNode job) {
    job.put("processed", processed)
        .put("changed", changed)
        .put("refused", refused)
        .put("skipped", skipped);
    ArrayNode stored = job.putArray("problems");
    for (Job.Problem problem : problems) {
      stored
          .addObject()
          .put("entity", problem.entity().toString())
          .put("code", Words.of(problem.code()))
          .put("detail", problem.detail());
    }
  }

  JobCounts plus(JobCounts more) {
    return new JobCounts(
        processed + more.processed,
        changed + more.changed,
        refused + more.refused,
        skipped + more.skipped,
        more.problems.isEmpty()
            ? problems
            : Stream.concat(problems.stream(), more.problems.stream())
                .limit(Job.MAX_PROBLEMS)
                .toList());
  }

  JobCounts withoutProblems() {
    return new JobCounts(processed, changed, refused, skipped, List.of());
  }

  Job toJob(
      String id,
      Job.Kind kind,
      @Nullable String summary,
      Job.Status status,
      @Nullable String actor,
      Instant createdAt,
      @Nullable Instant finishedAt) {
    return new Job(
        id,
        kind,
        summary,
        status,
        processed,
        changed,
        refused,
        skipped,
        problems,
        actor,
        createdAt,
        finishedAt);
  }
}
