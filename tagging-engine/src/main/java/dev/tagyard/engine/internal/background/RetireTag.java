package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.decision.Retirement;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Deletes a tag, or merges it away. Nothing adds to its taggings meanwhile. */
record RetireTag(EntityStepper stepper) implements JobSteps {
  static JobRecord start(CommitBuilder builder, Tag retiring) {
    TagId target = retiring.mergingInto();
    return target == null
        ? JobRecord.start(builder, Job.Kind.DELETE_TAG, List.of(retiring.id()))
        : JobRecord.start(builder, Job.Kind.MERGE_TAGS, List.of(retiring.id(), target));
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    TagId tag = job.tags().get(0);
    return stepper.drain(
        tenant,
        job,
        Range.of(Keyspace.APPLIED_WITH_TAG, tag.value()),
        (draft, entity) -> EntityDecisions.retire(draft, entity, tag, job.actor()));
  }

  @Override
  public void finish(CommitBuilder builder, JobRecord job) {
    Retirement.finish(builder.draft(), job.tags().get(0), job.actor());
  }
}
