package dev.tagyard.api.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.domain.job.Job;
import java.io.IOException;

/** A job. */
public final class JobJson {

  private JobJson() {}

  public static void write(JsonGenerator out, Job job) throws IOException {
    out.writeStartObject();
    Json.text(out, "id", job.id());
    Json.word(out, "kind", job.kind());
    Json.word(out, "status", job.status());
    out.writeNumberField("processed", job.processed());
    Json.text(out, "actor", job.actor());
    Json.text(out, "createdAt", job.createdAt());
    Json.text(out, "finishedAt", job.finishedAt());
    out.writeEndObject();
  }

  public static Job read(Fields job) {
    return new Job(
        job.required("id", Shape.TEXT),
        job.required("kind", Shape.word(Job.Kind.class)),
        job.required("status", Shape.word(Job.Status.class)),
        job.required("processed", Shape.LONG),
        job.field("actor", Shape.TEXT).value(),
        job.required("createdAt", Shape.TIME),
        job.field("finishedAt", Shape.TIME).value());
  }
}
