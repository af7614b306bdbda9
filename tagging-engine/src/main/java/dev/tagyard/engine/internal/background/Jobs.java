package dev.tagyard.engine.internal.background;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.api.json.PolicyJson;
import dev.tagyard.api.json.RuleJson;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.decision.TagDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.engine.internal.catalog.Settings;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.support.DocumentStore;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.EntityWrites;
import dev.tagyard.engine.internal.write.WriteRequest;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Document;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Starts jobs in the commits that require them, and reads and cancels them. A job is a document
 * whose steps can be repeated without harm, so any node can finish what another began.
 */
public final class Jobs {
  private static final int RUNNING_PER_TENANT = 1_000;

  private final TagRepository repository;
  private final DocumentStore documents;
  private final Writer writer;
  private final TaskPoller poller;
  private final Searches searches;

  /** Answers the searches of bulk changes. */
  public interface Searches {
    CompletableFuture<Page<EntityRef>> entities(TenantId tenant, Search search);
  }

  public Jobs(
      TagRepository repository,
      DocumentStore documents,
      Writer writer,
      TaskPoller poller,
      Searches searches) {
    this.repository = repository;
    this.documents = documents;
    this.writer = writer;
    this.poller = poller;
    this.searches = searches;
  }

  /** The tags that a stored job names. Refuses one that cannot be read. */
  public static List<TagId> tagsNamedBy(Document job) {
    return JobRecord.read(job).tags();
  }

  /** A stored job as callers see it. */
  public static Job read(Document job) {
    return JobRecord.read(job).job();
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

  /** Edits a tag, and starts a job if that may change what rules give to entities. */
  public <T> CompletableFuture<T> editTag(
      TenantId tenant, WriteRequest request, Function<Draft, T> decision, Function<T, TagId> idOf) {
    return edit(
        tenant,
        request,
        result -> List.of(idOf.apply(result).value()),
        builder -> {
          T result = decision.apply(builder.draft());
          refreshRules(builder, request.actor());
          return result;
        });
  }

  /** The same for the policy. */
  public CompletableFuture<TenantPolicy> setPolicy(
      TenantId tenant, WriteRequest request, TenantPolicy policy, IfMatch ifMatch) {
    return edit(
        tenant,
        request,
        result -> List.of(),
        builder -> {
          if (SettingDecisions.setPolicy(builder.draft(), policy, ifMatch, request.actor())) {
            builder.put(DocumentKind.POLICY, Settings.POLICY_ID, PolicyJson.text(policy));
          }
          if (SettingDecisions.affectsRules(builder.draft(), policy)) {
            refresh(builder, request.actor(), false);
          }
          return policy;
        });
  }

  /** Starts to delete or merge the tag that {@code decision} has marked for it. */
  public CompletableFuture<Job> retireTag(
      TenantId tenant, WriteRequest request, Function<Draft, Tag> decision) {
    return start(
        tenant, request, builder -> RetireTag.start(builder, decision.apply(builder.draft())));
  }

  public CompletableFuture<Job> removeTagger(TenantId tenant, WriteRequest request, Tagger tagger) {
    return start(tenant, request, builder -> RemoveTagger.start(builder, tagger));
  }

  public CompletableFuture<Job> bulk(TenantId tenant, WriteRequest request, Bulk given) {
    Bulk bulk = canonical(given, request.actor());
    return start(tenant, request, builder -> BulkChange.start(builder, bulk, request.actor()));
  }

  /** Refuses what {@link #bulk} would, and otherwise counts the entities that match. */
  public CompletableFuture<Long> previewBulk(TenantId tenant, Actor caller, Bulk given) {
    Bulk bulk = canonical(given, caller);
    return writer
        .dryRunAll(
            tenant, List.of(Command.alone(builder -> BulkChange.start(builder, bulk, caller))))
        .get(0)
        .thenCompose(accepted -> searches.entities(tenant, bulk.filter().counted().limit(1)))
        .thenApply(page -> requireNonNull(page.total()));
  }

  /** Stops a job where it is. One that has ended is returned as it is. */
  public CompletableFuture<Job> cancel(TenantId tenant, WriteRequest request, String id) {
    return get(tenant, id)
        .thenCompose(
            job -> {
              if (!job.kind().canBeCancelled()) {
                throw Code.INVALID_REQUEST.refusal(
                    "a job of the kind %s must finish; only a bulk change or an undo can be cancelled",
                    Words.of(job.kind()));
              }
              return writer.submit(
                  tenant,
                  request.once(
                      Command.alone(builder -> JobRunner.cancel(builder, id)),
                      cancelled -> List.of(job.id())));
            })
        .thenCompose(
            cancelled ->
                cancelled.isPresent() ? completedFuture(cancelled.get()) : get(tenant, id));
  }

  /** Stores the rule that {@code decision} saves or deletes, and starts to run it. */
  public CompletableFuture<Job> changeRule(
      TenantId tenant, WriteRequest request, Function<Draft, Change<Rule<TagId>>> decision) {
    return start(
        tenant,
        request,
        builder -> {
          Change<Rule<TagId>> change = decision.apply(builder.draft());
          Rule<TagId> after = change.after();
          builder.put(
              DocumentKind.RULE,
              change.latest().name(),
              after == null ? null : RuleJson.text(after.map(TagId::value)));
          return RunRule.start(builder, change);
        });
  }

  public CompletableFuture<Job> get(TenantId tenant, String id) {
    return find(tenant, id).thenApply(found -> found.orElseThrow(() -> notFound(id)).job());
  }

  /** Reads the running one first: a job that ends in between is then found among the finished. */
  public CompletableFuture<Optional<JobRecord>> find(TenantId tenant, String id) {
    if (!JobIds.hasForm(id)) {
      return completedFuture(Optional.empty());
    }
    return documents
        .read(DocumentKind.RUNNING_JOB, tenant, id)
        .thenCompose(
            running -> running.isPresent() ? completedFuture(running) : finished(tenant, id))
        .thenApply(found -> found.map(JobRecord::read));
  }

  /**
   * Reading the head first waits for the commit that ended the job, on a store that applies commits
   * in parts.
   */
  private CompletableFuture<Optional<Document>> finished(TenantId tenant, String id) {
    return repository
        .head(tenant)
        .thenCompose(unused -> documents.read(DocumentKind.FINISHED_JOB, tenant, id));
  }

  public CompletableFuture<Job> start(
      TenantId tenant, WriteRequest request, Function<CommitBuilder, JobRecord> decision) {
    return edit(
        tenant,
        request,
        job -> List.of(job.id()),
        builder ->
            record(
                builder,
                JobSpan.open(builder, decision.apply(builder)).requestedBy(request.actor())));
  }

  private <T> CompletableFuture<T> edit(
      TenantId tenant,
      WriteRequest request,
      Function<T, List<String>> ids,
      Function<CommitBuilder, T> decision) {
    return writer
        .submit(tenant, request.once(Command.alone(decision), ids))
        .whenComplete((result, failure) -> poller.wake());
  }

  /** Starts a refresh if the commit's changes to tags call for one. */
  public static void refreshRules(CommitBuilder builder, Actor caller) {
    if (TagDecisions.affectsRules(builder.draft())) {
      refresh(builder, caller, !TagDecisions.mayFreeDisplacedTags(builder.draft()));
    }
  }

  /**
   * Starts a refresh, unless the same one still waits for its turn. So a series of edits queues
   * few.
   */
  private static void refresh(CommitBuilder builder, Actor caller, boolean queriesOnly) {
    JobRecord job = RunRule.startRefreshing(builder, queriesOnly).requestedBy(caller);
    if (builder.documents(DocumentKind.RUNNING_JOB).stream()
        .map(JobRecord::read)
        .filter(running -> !running.isErasure()) // One that waits leaves its turn to a later job.
        .skip(JobRunner.JOBS_AT_ONCE)
        .noneMatch(
            waiting ->
                waiting.job().kind() == job.job().kind() && waiting.notes().equals(job.notes()))) {
      record(builder, job);
    }
  }

  static Job record(CommitBuilder builder, JobRecord job) {
    if (!job.isRunning()) {
      JobRecord finished = JobSpan.close(builder, job).finishedAt(builder.nodeTime());
      builder.add(DocumentKind.FINISHED_JOB, job.job().id(), finished.text());
      return finished.job();
    }
    if (builder.documents(DocumentKind.RUNNING_JOB).size() >= RUNNING_PER_TENANT) {
      throw Code.OVERLOADED.refusal(
          "%d jobs are running here, which is the limit; wait for some to end", RUNNING_PER_TENANT);
    }
    builder.add(DocumentKind.RUNNING_JOB, job.job().id(), job.text());
    builder.markDue(BackgroundTask.JOBS, builder.nodeTime());
    return job.job();
  }

  private static Bulk canonical(Bulk bulk, Actor caller) {
    return new Bulk(bulk.filter(), EntityWrites.canonical(bulk.operation())).byDefault(caller.id());
  }

  public static Refusal notFound(String id) {
    return Code.NOT_FOUND.refusal(
        "there is no job %s here; a tenant's erasure is among the system's", Text.quote(id));
  }
}
