package dev.tagyard.engine.internal.write.settle;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.Node;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Head;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Works off a whole tenant's due starts and ends, in order of time. */
public final class DueTransitions implements TaskRunner {
  /** Each tagging that starts or ends writes itself, its entity and an event. */
  private static final int RECORDS_PER_TRANSITION = 3;

  /**
   * Each command reads all that its entity has due so far. So an entity with more instants than
   * this in one round gets a single command, in the place of its last.
   */
  private static final int COMMANDS_PER_ENTITY = 8;

  private final Node node;
  private final Writer writer;
  private final SharedCalls<TenantId, Optional<Instant>> rounds = new SharedCalls<>(this::round);

  private record Moment(EntityRef entity, Instant time) {}

  public DueTransitions(Node node, Writer writer) {
    this.node = node;
    this.writer = writer;
  }

  /** Settles up to a commit's worth, and returns when the tenant is next due. */
  public CompletableFuture<Optional<Instant>> advance(TenantId tenant) {
    return rounds.get(tenant);
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    var slice = node.scheduler().startStopwatch();
    return advance(tenant)
        .thenCompose(
            first ->
                Futures.iterate(
                    first,
                    next ->
                        !Times.reached(next.orElse(null), node.clock().now())
                            || slice.passed(SLICE),
                    unused -> advance(tenant)));
  }

  private CompletableFuture<Optional<Instant>> round(TenantId tenant) {
    return node.repository()
        .head(tenant)
        .thenCompose(
            head ->
                node.repository()
                    .scan(
                        tenant,
                        due(head)
                            .high(Bound.including(ScanKey.timePart(node.clock().now(head))))
                            .limit(
                                Math.max(1, node.pace().commitBudget() / RECORDS_PER_TRANSITION))))
        .thenCompose(keys -> Futures.all(writer.submitAll(tenant, commandsFor(keys))))
        .thenCompose(unused -> writer.submit(tenant, Command.alone(DueTransitions::raiseDueTime)));
  }

  private static List<Command<EntityRef>> commandsFor(List<ScanKey> keys) {
    List<Moment> moments =
        keys.stream().map(key -> new Moment(key.entity(), key.time())).distinct().toList();
    Map<EntityRef, List<Moment>> byEntity = moments.stream().collect(groupingBy(Moment::entity));
    Set<Moment> passedOver = new HashSet<>();
    byEntity.values().stream()
        .filter(own -> own.size() > COMMANDS_PER_ENTITY)
        .forEach(own -> passedOver.addAll(own.subList(0, own.size() - 1)));
    return moments.stream()
        .filter(moment -> !passedOver.contains(moment))
        .map(moment -> Command.settle(moment.entity(), moment.time()))
        .toList();
  }

  /** Always commits, since the scheduler may postpone a hint only behind a fence. */
  private static Optional<Instant> raiseDueTime(CommitBuilder batch) {
    Optional<Instant> next =
        batch.scan(due(batch.base()).limit(1)).stream().map(ScanKey::time).findFirst();
    if (!batch.base().isEmpty()) {
      batch.force(next.orElse(null), Head.Phase.OPEN);
    }
    return next;
  }

  /** The lower bound spares a store the keys that it has deleted and not yet reclaimed. */
  private static Range due(Head head) {
    return Range.of(Scan.DUE)
        .low(Bound.including(ScanKey.timePart(requireNonNullElse(head.dueAt(), Times.MAX))));
  }
}
