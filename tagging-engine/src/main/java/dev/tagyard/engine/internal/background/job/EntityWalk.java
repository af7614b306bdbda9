package dev.tagyard.engine.internal.background.job;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Range;
import dev.tagyard.port.ScanKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A step's worth of the entities in a scan, each put through a decision of its own. */
final class EntityWalk {
  /** Leaves room in each commit for callers' writes. */
  private static final int BUDGET_PER_ENTITY = 6;

  private final Node node;
  private final Writer writer;
  private final @Nullable String requester;

  EntityWalk(Node node, Writer writer, @Nullable String requester) {
    this.node = node;
    this.writer = writer;
    this.requester = requester;
  }

  /** Returns the entities that it dealt with, in the scan's order; none at the range's end. */
  CompletableFuture<List<EntityRef>> step(
      TenantId tenant, Range range, BiConsumer<Draft, EntityRef> decision) {
    return node.repository()
        .scan(tenant, range.limit(Math.max(1, node.pace().commitBudget() / BUDGET_PER_ENTITY)))
        .thenCompose(
            keys ->
                Futures.all(
                    writer.submitAll(
                        tenant,
                        keys.stream()
                            .map(ScanKey::entity)
                            .distinct()
                            .map(
                                entity ->
                                    Command.on(
                                        entity,
                                        draft ->
                                            draft.onBehalfOf(
                                                requester, () -> decision.accept(draft, entity))))
                            .toList())));
  }

  /** A step of a job that takes its entities out of the range, and so ends when that is empty. */
  CompletableFuture<JobRecord> drain(
      TenantId tenant, JobRecord job, Range range, BiConsumer<Draft, EntityRef> decision) {
    return step(tenant, range, decision)
        .thenApply(done -> done.isEmpty() ? job.ended(Job.Status.DONE) : job.plus(done.size()));
  }
}
