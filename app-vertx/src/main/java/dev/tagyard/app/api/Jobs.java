package dev.tagyard.app.api;

import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Reply;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.json.Json;

/** The replies about long work. */
final class Jobs {
  private Jobs() {}

  static Reply reply(Job job) {
    return JsonReply.object(
        json -> {
          Json.text(json, "id", job.id());
          Json.word(json, "kind", job.kind());
          Json.word(json, "status", job.status());
          json.writeNumberField("processed", job.processed());
        });
  }

  /** Points at the job under {@code owner}, the path of the tenant or the system that keeps it. */
  static Reply accepted(String owner, Job job) {
    return reply(job).status(202).header("Location", owner + "/jobs/" + job.id());
  }
}
