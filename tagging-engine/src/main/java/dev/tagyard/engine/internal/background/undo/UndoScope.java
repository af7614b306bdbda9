package dev.tagyard.engine.internal.background.undo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.api.json.EventJson;
import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.rest.UndoJson;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.engine.internal.background.JobIds;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The events that an undo takes back. All are in a span of the log.
 *
 * @param own the requester's own events count up to this sequence, and later only those of jobs
 * @param retired the tags whose deletions or merges are among them
 */
record UndoScope(Undo request, long after, long own, long through, Set<TagId> retired) {
  private static final String CALLER = Words.of(Actor.Type.CALLER);
  private static final String JOB = Words.of(Actor.Type.JOB);
  private static final String RULE = Words.of(Actor.Type.RULE);
  private static final String MERGE = "\"cause\":\"" + Words.of(Cause.MERGE) + "\"";

  private static final String REQUEST = JobRecord.WORKING + "request";
  private static final String SEQUENCES = JobRecord.WORKING + "sequences";

  static UndoScope of(JobRecord undo) {
    Fields stored = Fields.stored("the undo's scope", undo.note(SEQUENCES).orElseThrow());
    return new UndoScope(
        UndoJson.read(Fields.stored("the job's request", undo.note(REQUEST).orElseThrow())),
        stored.required("after", Shape.LONG),
        stored.required("own", Shape.LONG),
        stored.required("through", Shape.LONG),
        Set.copyOf(stored.required("retired", Shape.TEXT.map(TagId::new).list())));
  }

  JobRecord noteIn(JobRecord undo) {
    ObjectNode stored =
        Json.newObject().put("after", after).put("own", own).put("through", through);
    retired.stream().sorted().map(TagId::value).forEach(stored.putArray("retired")::add);
    return undo.note(REQUEST, UndoJson.write(request, false)).note(SEQUENCES, stored);
  }

  UndoScope restoring(Set<TagId> tags) {
    return new UndoScope(request, after, own, through, tags);
  }

  static boolean isByRule(Envelope event) {
    return event.actorType().equals(RULE);
  }

  /** Tells which events the undo takes back. It must be shown consecutive events, in order. */
  Predicate<Envelope> filter() {
    return new Predicate<>() {
      private @Nullable Envelope trigger;

      @Override
      public boolean test(Envelope event) {
        trigger = includes(event, trigger) ? event : null;
        return trigger != null;
      }
    };
  }

  /** The trigger is the event just before, if the undo takes that one back. */
  private boolean includes(Envelope event, @Nullable Envelope trigger) {
    // The events of one write are consecutive, and those of its rules come last.
    boolean continues =
        trigger != null
            && trigger.subject().equals(event.subject())
            && trigger.recordedAt().equals(event.recordedAt());
    if (isByRule(event)) {
      return continues
          && EventJson.requestedBy(event.data())
              .equals(EventJson.requestedBy(requireNonNull(trigger).data()));
    }
    if (event.actorType().equals(JOB)) {
      return request instanceof Undo.OfActor of
          ? EventJson.requestedBy(event.data()).filter(of.actor()::equals).isPresent()
              && of.covers(JobIds.timeOf(event.actorId()))
          : request.equals(Undo.job(event.actorId()));
    }
    if (!event.actorType().equals(CALLER)) {
      return false;
    }
    if (Envelopes.isTaggingChange(event) && event.data().contains(MERGE)) {
      // A write to an entity that a merge has not reached does the merge's work there first.
      Fact.TaggingChanged change = Envelopes.taggingChange(event);
      if (change.cause() == Cause.MERGE) {
        return change.type().deletesTagging()
            ? retired.contains(change.tag().id())
            : continues && requireNonNull(trigger).data().contains(MERGE);
      }
    }
    Optional<String> imported = EventJson.importOf(event.data());
    if (request instanceof Undo.OfActor of) {
      return event.actorId().equals(of.actor())
          && imported.map(job -> of.covers(JobIds.timeOf(job))).orElse(event.sequence() <= own);
    }
    return event.sequence() <= own
        ? event.type().equals(EventType.TAG_UPDATED.text())
        : imported.map(Undo::job).filter(request::equals).isPresent();
  }
}
