package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.TagRepository;

/** The steps of every kind of job. Those that have a package of their own are passed in. */
public record JobKinds(
    TagRepository repository,
    Scheduler scheduler,
    Writer writer,
    Jobs.Searches searches,
    JobSteps undo,
    JobSteps erasure,
    JobSteps tenantErasure) {
  public JobSteps stepsOf(Job job) {
    var stepper = new EntityStepper(repository, writer, job.actor());
    return switch (job.kind()) {
      case DELETE_TAG, MERGE_TAGS -> new RetireTag(repository, writer, stepper);
      case REMOVE_TAGGER -> new RemoveTagger(stepper);
      case RUN_RULE -> new RunRule(repository, scheduler, writer, stepper);
      case BULK -> new BulkChange(writer, searches);
      case IMPORT -> ImportJob.CUT_OFF;
      case UNDO -> undo;
      case ERASE_ENTITY, ERASE_TAGGER -> erasure;
      case ERASE_TENANT -> tenantErasure;
    };
  }
}
