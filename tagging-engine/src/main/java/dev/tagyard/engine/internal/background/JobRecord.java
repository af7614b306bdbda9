package dev.tagyard.engine.internal.background;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.DocumentEdits;
import dev.tagyard.port.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job as it is stored.
 *
 * @param tags those that it names, which nothing else may retire meanwhile
 * @param notes its parameters and progress, under names that its steps choose
 */
public record JobRecord(Job job, List<TagId> tags, SortedMap<String, String> notes)
    implements DocumentEdits.Content {
  /**
   * Starts the name of a note that is dropped when the job ends, since it may hold callers' ids.
   */
  public static final String WORKING = "working-";

  private static final String WAIT_UNTIL = WORKING + "wait-until";

  /** A document holds 128 KiB. The rest is for the job's position, and an erasure's pseudonyms. */
  private static final int MAX_BYTES_WITH_PROBLEMS = 120 * 1024;

  private static final int AGE_PER_WAIT = 4;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  public static JobRecord start(CommitBuilder builder, Job.Kind kind, List<TagId> tags) {
    String id = Job.ID_PREFIX + builder.newId();
    return new JobRecord(
        JobCounts.NONE.toJob(id, kind, null, Job.Status.RUNNING, null, JobIds.timeOf(id), null),
        tags,
        new TreeMap<>());
  }

  public static JobRecord read(Document document) {
    ObjectNode data = Json.stored("job", document.data());
    SortedMap<String, String> notes = new TreeMap<>();
    data.path("notes")
        .properties()
        .forEach(note -> notes.put(note.getKey(), note.getValue().asText()));
    String finishedAt = data.path("finishedAt").textValue();
    return new JobRecord(
        JobCounts.read(data)
            .toJob(
                document.id(),
                Words.parse(Job.Kind.class, "kind", data.path("kind").asText()),
                data.path("summary").textValue(),
                Words.parse(Job.Status.class, "status", data.path("status").asText()),
                data.path("actor").textValue(),
                JobIds.timeOf(document.id()),
                finishedAt == null ? null : Times.parse("finishedAt", finishedAt)),
        data.path("tags").valueStream().map(id -> new TagId(id.asText())).toList(),
        notes);
  }

  @Override
  public String text() {
    ObjectNode data =
        Json.newObject()
            .put("kind", Words.of(job.kind()))
            .put("status", Words.of(job.status()))
            .put("actor", job.actor())
            .put("finishedAt", Objects.toString(job.finishedAt(), null));
    Optional.ofNullable(job.summary()).ifPresent(summary -> data.put("summary", summary));
    JobCounts.of(job).writeTo(data);
    ArrayNode ids = data.putArray("tags");
    tags.forEach(tag -> ids.add(tag.value()));
    notes.forEach(data.putObject("notes")::put);
    return data.toString();
  }

  public Actor actor() {
    return new Actor(Actor.Type.JOB, job.id());
  }

  public Optional<String> note(String name) {
    return Optional.ofNullable(notes.get(name));
  }

  /** Sets a note, or drops it if the value is null. */
  public JobRecord note(String name, @Nullable Object value) {
    SortedMap<String, String> changed = new TreeMap<>(notes);
    changed.compute(name, (unused, old) -> value == null ? null : value.toString());
    return new JobRecord(job, tags, changed);
  }

  JobRecord withoutWorkingNotes() {
    SortedMap<String, String> kept = new TreeMap<>(notes);
    kept.keySet().removeIf(name -> name.startsWith(WORKING) || name.equals(EntityStepper.AFTER));
    return new JobRecord(job, tags, kept);
  }

  /** Drops those of these notes that have this value. */
  public JobRecord withoutNotes(String value, String... names) {
    SortedMap<String, String> kept = new TreeMap<>(notes);
    Stream.of(names).forEach(name -> kept.remove(name, value));
    return new JobRecord(job, tags, kept);
  }

  public JobRecord withProblems(UnaryOperator<Job.Problem> change) {
    var counts =
        new JobCounts(
            job.processed(),
            job.changed(),
            job.refused(),
            job.skipped(),
            job.problems().stream().map(change).toList());
    return with(job.status(), counts, job.actor(), job.finishedAt());
  }

  /** Puts the next step off, and leaves its turn to other jobs. An older job waits longer. */
  public JobRecord waiting(Instant now) {
    Duration wait = Duration.between(job.createdAt(), now).abs().dividedBy(AGE_PER_WAIT);
    return waitingUntil(now.plus(wait.compareTo(LONGEST_WAIT) < 0 ? wait : LONGEST_WAIT));
  }

  /** For at most a minute. */
  JobRecord waitingUntil(Instant time) {
    return note(WAIT_UNTIL, time);
  }

  /** No longer {@link #waiting}. */
  public JobRecord ready() {
    return note(WAIT_UNTIL, null);
  }

  boolean isWaiting() {
    return notes.containsKey(WAIT_UNTIL);
  }

  /** When its next step is due. A wait that a clock set while it ran far ahead is ignored. */
  Instant dueAt(Instant now) {
    return note(WAIT_UNTIL)
        .map(Instant::parse)
        .filter(until -> until.isAfter(now) && !NodeClock.isFarAhead(until, now.plus(LONGEST_WAIT)))
        .orElse(now);
  }

  /** Whether it erases an entity or a tagger. */
  public boolean isErasure() {
    return job.kind() == Job.Kind.ERASE_ENTITY || job.kind() == Job.Kind.ERASE_TAGGER;
  }

  public JobRecord plus(int processed) {
    return plus(JobCounts.processed(processed));
  }

  /** Once a problem has not fitted, that one and all later ones are only counted. */
  JobRecord plus(JobCounts more) {
    JobRecord next = adding(more);
    boolean hasNewProblem = next.job.problems().size() > job.problems().size();
    boolean hasDroppedOne = job.problems().size() < job.refused();
    return hasNewProblem && (hasDroppedOne || next.bytes() > MAX_BYTES_WITH_PROBLEMS)
        ? adding(more.withoutProblems())
        : next;
  }

  /** Its size as it is stored. */
  int bytes() {
    return Text.utf8Length(text());
  }

  public JobRecord ended(Job.Status status) {
    return with(status, JobCounts.of(job), job.actor(), job.finishedAt());
  }

  /** No erasure redacts a summary, so it must name no entity or tagger. */
  JobRecord summarised(String summary) {
    return new JobRecord(
        JobCounts.of(job)
            .toJob(
                job.id(),
                job.kind(),
                summary,
                job.status(),
                job.actor(),
                job.createdAt(),
                job.finishedAt()),
        tags,
        notes);
  }

  public JobRecord requestedBy(Actor caller) {
    return with(job.status(), JobCounts.of(job), caller.id(), job.finishedAt());
  }

  /** Another node may have begun it, by a clock that is slightly ahead. */
  JobRecord finishedAt(Instant now) {
    return with(job.status(), JobCounts.of(job), job.actor(), Times.later(now, job.createdAt()));
  }

  private JobRecord adding(JobCounts more) {
    return with(job.status(), JobCounts.of(job).plus(more), job.actor(), job.finishedAt());
  }

  private JobRecord with(
      Job.Status status, JobCounts counts, @Nullable String actor, @Nullable Instant finishedAt) {
    return new JobRecord(
        counts.toJob(
            job.id(), job.kind(), job.summary(), status, actor, job.createdAt(), finishedAt),
        tags,
        notes);
  }

  public boolean isRunning() {
    return job.status() == Job.Status.RUNNING;
  }
}
