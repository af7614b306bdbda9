package dev.tagyard.engine.internal.background.erasure;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.Transitions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.EntityStepper;
import dev.tagyard.engine.internal.background.JobCommands;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The first stage of an erasure: the removals, under the real id. They end in the <em>cut</em>, a
 * commit after which no record holds the id. Every event up to the cut is redacted, and whatever is
 * written under the id later is new, and stays.
 */
record ErasureRemovals(TagRepository repository, Writer writer) {
  private static final String CUT = JobRecord.WORKING + "cut";
  private static final String CUT_AT = JobRecord.WORKING + "cut-at";

  /** The cut itself removes fewer taggings than this, so that a busy tagger cannot put it off. */
  private static final int LAST_TAGGINGS = 32;

  /** The last sequence that is redacted, and when it was committed. */
  record Cut(long sequence, Instant time) {}

  static Optional<Cut> cutOf(JobRecord job) {
    return job.note(CUT)
        .map(cut -> new Cut(Long.parseLong(cut), Instant.parse(job.note(CUT_AT).orElseThrow())));
  }

  CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    ErasureSubject subject = ErasureSubject.of(job);
    return holders(tenant, subject)
        .thenApply(entities -> entities.stream().map(entity -> removing(job, entity)).toList())
        .thenCompose(commands -> Futures.all(writer.submitAll(tenant, commands)))
        .thenApply(removed -> job.plus((int) removed.stream().filter(any -> any).count()))
        .thenCompose(next -> writer.submit(tenant, Command.alone(builder -> cut(builder, next))));
  }

  private CompletableFuture<List<EntityRef>> holders(TenantId tenant, ErasureSubject subject) {
    if (subject instanceof ErasureSubject.OfTagger of) {
      return repository
          .scan(
              tenant,
              taggingsBy(of)
                  .limit(Math.max(1, writer.commitBudget() / EntityStepper.BUDGET_PER_ENTITY)))
          .thenApply(ErasureRemovals::entitiesOf);
    }
    return completedFuture(List.of(((ErasureSubject.OfEntity) subject).entity()));
  }

  private static Command<Boolean> removing(JobRecord job, EntityRef entity) {
    return Command.on(
            entity,
            List.of(),
            0,
            builder -> isBeforeCut(builder, job) && remove(builder.draft(), job, entity))
        .divisible();
  }

  /** Returns the job to go on with. The cut is saved in its own commit, so that it is made once. */
  private static JobRecord cut(CommitBuilder builder, JobRecord job) {
    if (!isBeforeCut(builder, job)) {
      return job;
    }
    ErasureSubject subject = ErasureSubject.of(job);
    List<StoreKey> left =
        subject instanceof ErasureSubject.OfTagger of
            ? builder.scan(taggingsBy(of).limit(LAST_TAGGINGS))
            : List.of(StoreKey.of(((ErasureSubject.OfEntity) subject).entity()));
    if (left.size() == LAST_TAGGINGS) {
      return job.ready();
    }
    if (followsAnotherJob(builder, job)) {
      return job.waiting(builder.nodeTime());
    }
    Draft draft = builder.draft();
    JobRecord next = job.ready();
    for (EntityRef entity : entitiesOf(left)) {
      if (!Transitions.settle(draft, entity, draft.now())) {
        return next;
      }
      next = next.plus(remove(draft, job, entity) ? 1 : 0);
    }
    next =
        next.note(CUT, builder.base().sequence() + draft.events().size())
            .note(CUT_AT, builder.nodeTime());
    builder.put(DocumentKind.RUNNING_JOB, job.job().id(), next.text());
    return next;
  }

  /** Whether a running job may yet write the id, to a record, an event or itself. */
  private static boolean followsAnotherJob(CommitBuilder builder, JobRecord job) {
    return builder.documents(DocumentKind.RUNNING_JOB).stream()
        .map(JobRecord::read)
        .anyMatch(other -> mustEndFirst(other, job));
  }

  private static boolean mustEndFirst(JobRecord other, JobRecord erasure) {
    boolean isEarlier = other.job().id().compareTo(erasure.job().id()) < 0;
    boolean namesId = !ErasureSubject.of(erasure).redact(other).equals(other);
    if (other.isErasure()) {
      // Two of a kind go in the order of their requests, so that neither waits for ever.
      return namesId && (isEarlier || other.job().kind() != erasure.job().kind());
    }
    // An undo spares what is erased only if it reads its events after the cut.
    return isEarlier || namesId || other.job().kind() == Job.Kind.UNDO;
  }

  /** False on a node that was paused while another went on with the job. */
  private static boolean isBeforeCut(CommitBuilder builder, JobRecord job) {
    return new JobCommands(job).running(builder).filter(now -> cutOf(now).isEmpty()).isPresent();
  }

  /** Returns whether there was anything to remove. */
  private static boolean remove(Draft draft, JobRecord job, EntityRef entity) {
    int earlier = draft.events().size();
    draft.onBehalfOf(
        job.job().actor(), () -> ErasureSubject.of(job).remove(draft, entity, job.actor()));
    return draft.events().size() > earlier;
  }

  private static Range taggingsBy(ErasureSubject.OfTagger subject) {
    return Range.of(Keyspace.APPLIED_BY_TAGGER, subject.tagger().id());
  }

  private static List<EntityRef> entitiesOf(List<StoreKey> keys) {
    return keys.stream().map(StoreKey::entity).distinct().toList();
  }
}
