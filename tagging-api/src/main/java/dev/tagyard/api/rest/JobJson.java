package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TaggingJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.job.Job;
import java.io.IOException;

/** A job. */
public final class JobJson {

  private JobJson() {}

  public static void write(JsonGenerator out, Job job) throws IOException {
    out.writeStartObject();
    Json.text(out, "id", job.id());
    Json.word(out, "kind", job.kind());
    Json.text(out, "summary", job.summary());
    Json.word(out, "status", job.status());
    out.writeNumberField("processed", job.processed());
    out.writeNumberField("changed", job.changed());
    out.writeNumberField("refused", job.refused());
    out.writeNumberField("skipped", job.skipped());
    out.writeArrayFieldStart("problems");
    for (Job.Problem problem : job.problems()) {
      out.writeStartObject();
      out.writeFieldName("entity");
      TaggingJson.writeEntity(out, problem.entity());
      Json.word(out, "code", problem.code());
      Json.text(out, "detail", problem.detail());
      out.writeEndObject();
    }
    out.writeEndArray();
    Json.text(out, "actor", job.actor());
    Json.text(out, "createdAt", job.createdAt());
    Json.text(out, "finishedAt", job.finishedAt());
    out.writeEndObject();
  }

  public static Job read(Fields job) {
    return new Job(
        job.required("id", Shape.TEXT),
        job.required("kind", Shape.word(Job.Kind.class)),
        job.field("summary", Shape.TEXT).value(),
        job.required("status", Shape.word(Job.Status.class)),
        job.required("processed", Shape.LONG),
        job.required("changed", Shape.LONG),
        job.required("refused", Shape.LONG),
        job.required("skipped", Shape.LONG),
        job.required("problems", Shape.OBJECT.map(JobJson::readProblem).list()),
        job.field("actor", Shape.TEXT).value(),
        job.required("createdAt", Shape.TIME),
        job.field("finishedAt", Shape.TIME).value());
  }

  public static Job.Problem readProblem(Fields problem) {
    return new Job.Problem(
        problem.required("entity", TaggingJson.ENTITY),
        problem.required("code", Shape.word(Code.class)),
        problem.required("detail", Shape.TEXT));
  }
}
