package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.decision.Retirement;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Deletes a tag, or merges it away: first its children go, then its taggings. Nothing adds to
 * either meanwhile. If that may have changed which entities match a rule's query, all are then
 * refreshed.
 */
record RetireTag(TagRepository repository, Writer writer, EntityStepper stepper)
    implements JobSteps {
  private static final String IS_PARENT = "parent";
  private static final String REFRESHING = "refreshing";

  static JobRecord start(CommitBuilder builder, Tag retiring) {
    for (Rule<TagId> rule : Retirement.rulesAfterMerge(builder.draft(), retiring)) {
      builder.put(DocumentKind.RULE, rule.name(), RuleJson.text(rule.map(TagId::value)));
    }
    TagId target = retiring.mergingInto();
    JobRecord job =
        target == null
            ? JobRecord.start(builder, Job.Kind.DELETE_TAG, List.of(retiring.id()))
            : JobRecord.start(builder, Job.Kind.MERGE_TAGS, List.of(retiring.id(), target));
    job = job.summarised(Retirement.summary(builder.draft(), retiring));
    return Retirement.hasChildren(builder.draft(), retiring.id()) ? job.note(IS_PARENT, true) : job;
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    if (job.note(REFRESHING).isPresent()) {
      return stepper
          .stepOverAll(tenant, job, EntityDecisions::refresh)
          .thenApply(next -> next.orElse(job.ended(Job.Status.DONE)));
    }
    return (job.note(IS_PARENT).isPresent()
            ? handOverChildren(tenant, job)
            : completedFuture(false))
        .thenCompose(moved -> moved ? completedFuture(job) : retireTaggings(tenant, job));
  }

  @Override
  public void finish(CommitBuilder builder, JobRecord job) {
    Retirement.finish(builder.draft(), job.tags().get(0), job.actor());
  }

  /** Returns false if there were none left. */
  private CompletableFuture<Boolean> handOverChildren(TenantId tenant, JobRecord job) {
    TagId tag = job.tags().get(0);
    return repository
        .scan(tenant, Range.of(Keyspace.CHILDREN, tag.value()).limit(stepper.stepSize()))
        .thenApply(keys -> keys.stream().map(StoreKey::tag).toList())
        .thenCompose(
            children ->
                children.isEmpty()
                    ? completedFuture(false)
                    : writer.submit(
                        tenant,
                        Command.alone(
                            builder -> {
                              Draft draft = builder.draft();
                              draft.onBehalfOf(
                                  job.job().actor(),
                                  () -> Retirement.handOver(draft, tag, children, job.actor()));
                              return true;
                            })));
  }

  private CompletableFuture<JobRecord> retireTaggings(TenantId tenant, JobRecord job) {
    TagId tag = job.tags().get(0);
    boolean changesOtherTags =
        job.job().kind() == Job.Kind.MERGE_TAGS || job.note(IS_PARENT).isPresent();
    return stepper
        .drain(
            tenant,
            job,
            Range.of(Keyspace.APPLIED_WITH_TAG, tag.value()),
            (draft, entity) -> EntityDecisions.retire(draft, entity, tag, job.actor()))
        .thenCompose(
            next ->
                next.isRunning() || !changesOtherTags
                    ? completedFuture(next)
                    : writer.submit(
                        tenant,
                        Command.alone(
                            builder ->
                                SettingDecisions.hasRefreshableRules(builder.draft(), true)
                                    ? job.note(REFRESHING, true)
                                    : next)));
  }
}
