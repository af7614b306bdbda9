package dev.tagyard.engine.internal.background;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.EntityDecisions;
import dev.tagyard.domain.decision.SettingDecisions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.engine.internal.catalog.Catalogs;
import dev.tagyard.engine.internal.support.async.Scheduler;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Head;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings existing entities in line with a rule that was saved or deleted: for the system's, in
 * every tenant.
 */
record RunRule(TagRepository repository, Scheduler scheduler, Writer writer, EntityStepper stepper)
    implements JobSteps {
  private static final String RULE = "rule";

  private static final String TENANT = "tenant";
  private static final String UNCHANGED = "unchanged";
  private static final String QUERIES_ONLY = "queries-only";

  static JobRecord start(CommitBuilder builder, Change<Rule<TagId>> change) {
    Optional<Rule<TagId>> before = Optional.ofNullable(change.before());
    JobRecord job =
        JobRecord.start(
                builder, Job.Kind.RUN_RULE, before.flatMap(Rule::withdraws).stream().toList())
            .summarised(
                (change.after() == null ? "delete the rule " : "save the rule ")
                    + change.latest().name())
            .note(RULE, LiveRule.qualify(builder.tenant(), change.latest().name()));
    Rule<TagId> after = change.after();
    boolean hasWork =
        (after != null && after.isRetroactive()) || before.filter(Rule::isStanding).isPresent();
    if (!hasWork) {
      return job.ended(Job.Status.DONE);
    }
    return Objects.equals(change.before(), after) ? job.note(UNCHANGED, true) : job;
  }

  /** A job that names no rule refreshes them all. */
  static JobRecord startRefreshing(CommitBuilder builder, boolean queriesOnly) {
    return JobRecord.start(builder, Job.Kind.RUN_RULE, List.of())
        .note(QUERIES_ONLY, queriesOnly ? true : null);
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId owner, JobRecord job) {
    if (!owner.isSystem()) {
      return stepIn(owner, job).thenApply(next -> next.orElse(job.ended(Job.Status.DONE)));
    }
    TenantId tenant = job.note(TENANT).map(TenantId::new).orElse(null);
    if (tenant == null) {
      // Wait until every node runs the new rule, so that visited entities stay consistent with it.
      return scheduler.delay(Catalogs.SYSTEM_LAG).thenCompose(unused -> nextTenant(job, null));
    }
    return repository
        .head(tenant)
        .thenCompose(
            head ->
                tenant.isSystem() || head.phase() != Head.Phase.OPEN
                    ? completedFuture(Optional.<JobRecord>empty())
                    : stepIn(tenant, job))
        .thenCompose(
            next -> next.isPresent() ? completedFuture(next.get()) : nextTenant(job, tenant));
  }

  private CompletableFuture<JobRecord> nextTenant(JobRecord job, @Nullable TenantId after) {
    return repository
        .tenants(after, 1)
        .thenApply(
            next ->
                next.isEmpty()
                    ? job.ended(Job.Status.DONE)
                    : job.note(TENANT, next.get(0)).note(EntityStepper.AFTER, null));
  }

  private static BiConsumer<Draft, EntityRef> decisionOf(JobRecord job) {
    String rule = job.note(RULE).orElse(null);
    if (rule == null) {
      return EntityDecisions::refresh;
    }
    TagId withdrawn = job.tags().stream().findFirst().orElse(null);
    return job.note(UNCHANGED).isPresent()
        ? (draft, entity) -> EntityDecisions.resume(draft, entity, rule)
        : (draft, entity) -> EntityDecisions.reconcile(draft, entity, rule, withdrawn);
  }

  /** Empty at the end of the tenant. */
  private CompletableFuture<Optional<JobRecord>> stepIn(TenantId tenant, JobRecord job) {

    return hasWorkIn(tenant, job)
        .thenCompose(
            any ->
                any
                    ? stepper.stepOverAll(tenant, job, decisionOf(job))
                    : completedFuture(Optional.empty()));
  }

  /** A refresh passes over a tenant that has no rule which it could affect. */
  private CompletableFuture<Boolean> hasWorkIn(TenantId tenant, JobRecord job) {
    return job.note(RULE).isPresent() || job.note(EntityStepper.AFTER).isPresent()
        ? completedFuture(true)
        : writer.submit(
            tenant,
            Command.alone(
                builder ->
                    SettingDecisions.hasRefreshableRules(
                        builder.draft(), job.note(QUERIES_ONLY).isPresent())));
  }
}
