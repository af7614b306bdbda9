package dev.tagyard.engine.internal.background.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.background.EntityStepper;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.RemoveTagger;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Envelope;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What an erasure erases, and what events and jobs become without it. */
sealed interface ErasureSubject {
  /** The notes with the real id. A job has one of them. */
  String ENTITY = JobRecord.WORKING + "erased-entity";

  String TAGGER = JobRecord.WORKING + "erased-tagger";

  String PSEUDONYM = JobRecord.WORKING + "pseudonym";

  /** Replaces a refusal's detail, which may quote the id. */
  String REDACTED_DETAIL = "redacted";

  /** The id is an entity in its joined form, or a tagger. */
  static JobRecord start(CommitBuilder builder, Job.Kind kind, Object id) {
    return JobRecord.start(builder, kind, List.of())
        .note(kind == Job.Kind.ERASE_TAGGER ? TAGGER : ENTITY, id)
        .note(PSEUDONYM, "erased-" + UUID.randomUUID());
  }

  static ErasureSubject of(JobRecord erasure) {
    String pseudonym = erasure.note(PSEUDONYM).orElseThrow();
    if (erasure.job().kind() == Job.Kind.ERASE_TAGGER) {
      return new OfTagger(Tagger.of(erasure.note(TAGGER).orElseThrow()), pseudonym);
    }
    EntityRef entity = EntityRef.parse(erasure.note(ENTITY).orElseThrow());
    return new OfEntity(entity, new EntityRef(entity.type(), pseudonym));
  }

  /** Removes what one entity holds of it. */
  void remove(Draft draft, EntityRef from, Actor job);

  /** The event without it: an equal one, if the event does not name it. */
  Envelope redact(Envelope event);

  /** The same for a job. */
  JobRecord redact(JobRecord job);

  /** An entity. Its pseudonym has the same type. */
  record OfEntity(EntityRef entity, EntityRef pseudonym) implements ErasureSubject {
    @Override
    public void remove(Draft draft, EntityRef from, Actor job) {
      EntityDecisions.decide(draft, from, new Forget(), job);
    }

    @Override
    public Envelope redact(Envelope event) {
      if (!event.subject().equals(entity.toString())) {
        return event;
      }
      ObjectNode data = dataOf(event);
      for (ObjectNode part : withPrevious(data)) {
        if (part.path("entity") instanceof ObjectNode named) {
          named.put("id", pseudonym.id());
        }
        clearMetadata(part);
      }
      if (data.has("detail")) {
        data.put("detail", REDACTED_DETAIL);
      }
      return redacted(event, event.actorId(), pseudonym.toString(), data);
    }

    @Override
    public JobRecord redact(JobRecord job) {
      return job.withoutNotes(entity.toString(), ENTITY, EntityStepper.AFTER)
          .withProblems(
              problem ->
                  problem.entity().equals(entity)
                      ? new Job.Problem(pseudonym, problem.code(), REDACTED_DETAIL)
                      : problem);
    }
  }

  /** A tagger, and the caller who has the same id. */
  record OfTagger(Tagger tagger, String pseudonym) implements ErasureSubject {
    @Override
    public void remove(Draft draft, EntityRef from, Actor job) {
      EntityDecisions.removeTagger(draft, from, tagger, Times.MAX, job);
    }

    @Override
    public Envelope redact(Envelope event) {
      boolean acted =
          event.actorType().equals(Words.of(Actor.Type.CALLER))
              && event.actorId().equals(tagger.id());
      ObjectNode data = dataOf(event);
      boolean named = rename(data, EventJson.REQUESTED_BY);
      if (rename(data, "tagger")) {
        named = true;
        for (ObjectNode part : withPrevious(data)) {
          rename(part, "tagger");
          clearMetadata(part);
        }
      }
      return acted || named
          ? redacted(event, acted ? pseudonym : event.actorId(), event.subject(), data)
          : event;
    }

    @Override
    public JobRecord redact(JobRecord job) {
      JobRecord redacted =
          job.withoutNotes(tagger.id(), TAGGER, RemoveTagger.TAGGER)
              .withProblems(
                  problem ->
                      problem.detail().contains(Text.quote(tagger.id()))
                          ? new Job.Problem(problem.entity(), problem.code(), REDACTED_DETAIL)
                          : problem);
      return tagger.id().equals(job.job().actor())
          ? redacted.requestedBy(Actor.caller(pseudonym))
          : redacted;
    }

    private boolean rename(ObjectNode data, String field) {
      boolean named = tagger.id().equals(data.path(field).textValue());
      if (named) {
        data.put(field, pseudonym);
      }
      return named;
    }
  }

  private static ObjectNode dataOf(Envelope event) {
    return Json.stored("the event's data", event.data());
  }

  /** The data, and the tagging as it was before an update. */
  private static List<ObjectNode> withPrevious(ObjectNode data) {
    return Stream.of(data, data.path("previous"))
        .filter(JsonNode::isObject)
        .map(ObjectNode.class::cast)
        .toList();
  }

  private static void clearMetadata(ObjectNode tagging) {
    if (tagging.has("metadata")) {
      tagging.putObject("metadata");
    }
  }

  private static Envelope redacted(
      Envelope event, String actorId, String subject, ObjectNode data) {
    return Envelopes.rewritten(event, actorId, subject, EventJson.redacted(data));
  }
}
