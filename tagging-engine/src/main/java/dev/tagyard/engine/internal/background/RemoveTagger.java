package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.Order;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Removes what a tagger had applied when the job began, so that a busy tagger cannot prolong it.
 */
public record RemoveTagger(EntityStepper stepper) implements JobSteps {
  public static final String TAGGER = "tagger";
  private static final String UNTIL = "until";

  static JobRecord start(CommitBuilder builder, Tagger tagger) {
    JobRecord job =
        JobRecord.start(builder, Job.Kind.REMOVE_TAGGER, List.of()).note(TAGGER, tagger);
    return builder
        .scan(Range.of(Keyspace.APPLIED_BY_TAGGER, tagger.id()).order(Order.DESC).limit(1))
        .stream()
        .findFirst()
        .map(last -> job.note(UNTIL, last.time()))
        .orElse(job.ended(Job.Status.DONE));
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    Tagger tagger = Tagger.of(job.note(TAGGER).orElseThrow());
    Instant until = Instant.parse(job.note(UNTIL).orElseThrow());
    return stepper.drain(
        tenant,
        job,
        Range.of(Keyspace.APPLIED_BY_TAGGER, tagger.id())
            .high(Bound.including(StoreKey.timePart(until))),
        (draft, entity) -> EntityDecisions.removeTagger(draft, entity, tagger, until, job.actor()));
  }
}
