package dev.tagyard.app.api;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tagyard.api.json.Json;
import dev.tagyard.app.http.Call;
import dev.tagyard.app.http.JsonReply;
import dev.tagyard.app.http.Query;
import dev.tagyard.app.http.Reply;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import java.io.IOException;

/** The replies about long work. */
final class Jobs {
  private Jobs() {}

  static JobSearch search(Call call) {
    Query query = call.query();
    return new JobSearch(
        query.texts("status").stream()
            .map(word -> Words.parse(Job.Status.class, "status", word))
            .collect(toSet()),
        query.paging());
  }

  static Reply page(Page<Job> jobs) {
    return JsonReply.page(jobs, Jobs::write);
  }

  static Reply reply(Job job) {
    return JsonReply.of(job, Jobs::write);
  }

  private static void write(JsonGenerator json, Job job) throws IOException {
    json.writeStartObject();
    Json.text(json, "id", job.id());
    Json.word(json, "kind", job.kind());
    Json.word(json, "status", job.status());
    json.writeNumberField("processed", job.processed());
    Json.text(json, "actor", job.actor());
    Json.text(json, "createdAt", job.createdAt());
    Json.text(json, "finishedAt", job.finishedAt());
    json.writeEndObject();
  }

  /** Points at the job under {@code owner}, the path of the tenant or the system that keeps it. */
  static Reply accepted(String owner, Job job) {
    return reply(job).status(202).header("Location", owner + "/jobs/" + job.id());
  }
}
