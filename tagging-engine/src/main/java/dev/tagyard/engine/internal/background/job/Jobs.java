package dev.tagyard.engine.internal.background.job;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.background.TaskPoller;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Starts each kind of job, in the commit that calls for it, and reads how it stands. */
public final class Jobs {
  private static final int RUNNING_PER_TENANT = 1_000;

  private final Node node;
  private final Writer writer;
  private final TaskPoller scheduler;

  public Jobs(Node node, Writer writer, TaskPoller scheduler) {
    this.node = node;
    this.writer = writer;
    this.scheduler = scheduler;

    var erase = new EraseTenant(node);
    scheduler.register(BackgroundTask.ERASE, erase);
    scheduler.register(
        BackgroundTask.JOBS,
        new JobRunner(
            node,
            writer,
            job -> {
              var walk = new EntityWalk(node, writer, job.actor());
              return switch (job.kind()) {
                case DELETE_TAG, MERGE_TAGS -> new RetireTag(walk);
                case REMOVE_TAGGER -> new RemoveTagger(walk);
                case RUN_RULE -> new RunRule(node, walk);
                case ERASE_TENANT -> erase;
              };
            }));
  }

  /** The tags that a stored job names. Refuses one that cannot be read. */
  public static List<TagId> tagsNamedBy(Document job) {
    return JobRecord.read(job).tags();
  }

  /** The target of each tag that a running job is merging away. */
  public static CompletableFuture<Map<TagId, TagId>> runningMerges(
      DocumentStore documents, Executor workers, TenantId tenant) {
    return documents
        .readAll(DocumentKind.RUNNING_JOB, tenant)
        .thenApplyAsync(
            running ->
                running.stream()
                    .map(JobRecord::read)
                    .filter(record -> record.job().kind() == Job.Kind.MERGE_TAGS)
                    .map(JobRecord::tags)
                    // The pages may show a job that has since failed, beside its retry.
                    .collect(
                        toMap(tags -> tags.get(0), tags -> tags.get(1), (old, retry) -> retry)),
            workers);
  }

  /** Starts to delete or merge the tag that {@code decision} has marked for it. */
  public CompletableFuture<Job> retireTag(
      TenantId tenant, Actor caller, Function<Draft, Tag> decision) {
    return start(tenant, caller, batch -> RetireTag.start(node, decision.apply(batch.draft())));
  }

  public CompletableFuture<Job> removeTagger(TenantId tenant, Actor caller, Tagger tagger) {
    return start(tenant, caller, batch -> RemoveTagger.start(node, batch, tagger));
  }

  /** Stores the rule that {@code decision} saves or deletes, and starts to run it. */
  public CompletableFuture<Job> changeRule(
      TenantId tenant, Actor caller, Function<Draft, Change<Rule<TagId>>> decision) {
    return start(
        tenant,
        caller,
        batch -> {
          Change<Rule<TagId>> change = decision.apply(batch.draft());
          Rule<TagId> after = change.after();
          batch.put(
              DocumentKind.RULE,
              change.latest().name(),
              after == null ? null : RuleJson.text(after.map(TagId::value)));
          return RunRule.start(node, tenant, change);
        });
  }

  /** The job is the system's, since nothing of the tenant remains. */
  public CompletableFuture<Job> erase(TenantId tenant, Actor caller) {
    return writer
        .submit(tenant, Command.inAnyPhase(EraseTenant::close))
        .thenCompose(
            version ->
                start(TenantId.SYSTEM, caller, batch -> EraseTenant.start(node, tenant, version)));
  }

  /** Reads the running one first: a job that ends in between is then found among the finished. */
  public CompletableFuture<Job> get(TenantId tenant, String id) {
    if (!JobIds.hasForm(id)) {
      throw notFound(id);
    }
    return node.documents()
        .read(DocumentKind.RUNNING_JOB, tenant, id)
        .thenCompose(
            running -> running.isPresent() ? completedFuture(running) : finished(tenant, id))
        .thenApply(found -> JobRecord.read(found.orElseThrow(() -> notFound(id))).job());
  }

  /**
   * Looking at the head lets the commit that ended the job finish, on a store that shows it in
   * parts.
   */
  private CompletableFuture<Optional<Document>> finished(TenantId tenant, String id) {
    return node.repository()
        .head(tenant)
        .thenCompose(unused -> node.documents().read(DocumentKind.FINISHED_JOB, tenant, id));
  }

  private CompletableFuture<Job> start(
      TenantId tenant, Actor caller, Function<CommitBuilder, JobRecord> decision) {
    return writer
        .submit(
            tenant,
            Command.alone(batch -> record(batch, decision.apply(batch).requestedBy(caller))))
        .whenComplete((job, failure) -> scheduler.wake());
  }

  private Job record(CommitBuilder batch, JobRecord job) {
    if (!job.isRunning()) {
      JobRecord finished = job.finishedAt(node.clock().now());
      batch.add(DocumentKind.FINISHED_JOB, job.job().id(), finished.text());
      return finished.job();
    }
    if (batch.documents(DocumentKind.RUNNING_JOB).size() >= RUNNING_PER_TENANT) {
      throw Code.OVERLOADED.refusal(
          "%d jobs are running here, which is the limit; wait for some to end", RUNNING_PER_TENANT);
    }
    batch.add(DocumentKind.RUNNING_JOB, job.job().id(), job.text());
    batch.markDue(BackgroundTask.JOBS, node.clock().now());
    return job.job();
  }

  private static Refusal notFound(String id) {
    return Code.NOT_FOUND.refusal(
        "there is no job %s here; an erasure's job is among the system's", Text.quote(id));
  }
}
