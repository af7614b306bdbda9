package dev.tagyard.engine.internal.background;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one step of a job: a decision on each entity in the next page of a scan. */
public final class EntityStepper {
  /** Leaves room in each commit for callers' writes. */
  public static final int BUDGET_PER_ENTITY = 6;

  /** The note of the last entity that {@link #stepOverAll} has reached. */
  public static final String AFTER = "after";

  private final TagRepository repository;
  private final Writer writer;
  private final @Nullable String requester;

  EntityStepper(TagRepository repository, Writer writer, @Nullable String requester) {
    this.repository = repository;
    this.writer = writer;
    this.requester = requester;
  }

  /** Returns the entities that it processed, in order; none at the end of the range. */
  CompletableFuture<List<EntityRef>> step(
      TenantId tenant, Range range, BiConsumer<Draft, EntityRef> decision) {
    return repository
        .scan(tenant, range.limit(stepSize()))
        .thenApply(keys -> keys.stream().map(StoreKey::entity).distinct())
        .thenApply(entities -> entities.map(entity -> command(entity, decision)).toList())
        .thenCompose(commands -> Futures.all(writer.submitAll(tenant, commands)));
  }

  /** A step of a job that takes its entities out of the range, and so ends when that is empty. */
  CompletableFuture<JobRecord> drain(
      TenantId tenant, JobRecord job, Range range, BiConsumer<Draft, EntityRef> decision) {
    return step(tenant, range, decision)
        .thenApply(done -> done.isEmpty() ? job.ended(Job.Status.DONE) : job.plus(done.size()));
  }

  /** A step of a job that visits every entity. Empty at the end of the tenant. */
  CompletableFuture<Optional<JobRecord>> stepOverAll(
      TenantId tenant, JobRecord job, BiConsumer<Draft, EntityRef> decision) {
    Bound after =
        job.note(AFTER)
            .map(EntityRef::parse)
            .map(last -> Bound.excluding(last.type().value(), last.id()))
            .orElse(null);
    return step(tenant, Range.of(Keyspace.ENTITIES).low(after), decision)
        .thenApply(
            done ->
                done.isEmpty()
                    ? Optional.empty()
                    : Optional.of(job.plus(done.size()).note(AFTER, done.get(done.size() - 1))));
  }

  /** How many records a step changes. */
  int stepSize() {
    return Math.max(1, writer.commitBudget() / BUDGET_PER_ENTITY);
  }

  private Command<EntityRef> command(EntityRef entity, BiConsumer<Draft, EntityRef> decision) {
    return Command.on(
        entity, draft -> draft.onBehalfOf(requester, () -> decision.accept(draft, entity)));
  }
}
