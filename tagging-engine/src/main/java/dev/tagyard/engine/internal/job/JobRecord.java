package dev.tagyard.engine.internal.job;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.json.Json;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A job as it is stored.
 *
 * @param tags those that it names, which nothing else may retire meanwhile
 * @param notes what it works on and how far it has got, by the names that its steps give them
 */
record JobRecord(Job job, List<TagId> tags, SortedMap<String, String> notes) {
  static JobRecord start(Node node, Job.Kind kind, List<TagId> tags) {
    return new JobRecord(
        new Job(Job.ID_PREFIX + node.newId(), kind, Job.Status.RUNNING, 0), tags, new TreeMap<>());
  }

  static JobRecord read(Document document) {
    ObjectNode data = Json.stored("job", document.data());
    SortedMap<String, String> notes = new TreeMap<>();
    data.path("notes")
        .properties()
        .forEach(note -> notes.put(note.getKey(), note.getValue().asText()));
    return new JobRecord(
        new Job(
            document.id(),
            Words.parse(Job.Kind.class, "kind", data.path("kind").asText()),
            Words.parse(Job.Status.class, "status", data.path("status").asText()),
            data.path("processed").asLong()),
        data.path("tags").valueStream().map(id -> new TagId(id.asText())).toList(),
        notes);
  }

  String text() {
    ObjectNode data =
        Json.newObject()
            .put("kind", Words.of(job.kind()))
            .put("status", Words.of(job.status()))
            .put("processed", job.processed());
    ArrayNode ids = data.putArray("tags");
    tags.forEach(tag -> ids.add(tag.value()));
    notes.forEach(data.putObject("notes")::put);
    return data.toString();
  }

  Actor actor() {
    return new Actor(Actor.Type.JOB, job.id());
  }

  Optional<String> note(String name) {
    return Optional.ofNullable(notes.get(name));
  }

  /** Sets a note, or drops it if the value is null. */
  JobRecord note(String name, @Nullable Object value) {
    SortedMap<String, String> changed = new TreeMap<>(notes);
    changed.compute(name, (unused, old) -> value == null ? null : value.toString());
    return new JobRecord(job, tags, changed);
  }

  JobRecord plus(int processed) {
    return new JobRecord(
        new Job(job.id(), job.kind(), job.status(), job.processed() + processed), tags, notes);
  }

  JobRecord ended(Job.Status status) {
    return new JobRecord(new Job(job.id(), job.kind(), status, job.processed()), tags, notes);
  }

  boolean isRunning() {
    return job.status() == Job.Status.RUNNING;
  }
}
