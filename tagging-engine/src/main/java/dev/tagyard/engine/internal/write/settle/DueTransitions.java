package dev.tagyard.engine.internal.write.settle;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
import dev.tagyard.engine.internal.support.async.Ticker;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import dev.tagyard.port.Bound;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import dev.tagyard.port.TagRepository;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Commits all of a tenant's due starts and ends, in order of time. */
public final class DueTransitions implements TaskRunner {
  /** Each tagging that starts or ends writes itself, its entity and an event. */
  private static final int RECORDS_PER_TRANSITION = 3;

  /**
   * Each command reads everything that its entity has due by then. So an entity with more due
   * instants than this in one round gets a single command, at its last instant.
   */
  private static final int COMMANDS_PER_ENTITY = 8;

  private final TagRepository repository;
  private final NodeClock clock;
  private final Ticker ticker;

  private final Writer writer;
  private final SharedCalls<TenantId, Optional<Instant>> rounds = new SharedCalls<>(this::round);

  private record Moment(EntityRef entity, Instant time) {}

  public DueTransitions(TagRepository repository, NodeClock clock, Ticker ticker, Writer writer) {
    this.repository = repository;
    this.clock = clock;
    this.ticker = ticker;

    this.writer = writer;
  }

  /** Settles up to a commit's worth, and returns when the tenant is next due. */
  public CompletableFuture<Optional<Instant>> advance(TenantId tenant) {
    return rounds.get(tenant);
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    var slice = ticker.startStopwatch();
    return advance(tenant)
        .thenCompose(
            first ->
                Futures.iterate(
                    first,
                    next -> !Times.reached(next.orElse(null), clock.now()) || slice.passed(SLICE),
                    unused -> advance(tenant)));
  }

  private CompletableFuture<Optional<Instant>> round(TenantId tenant) {
    return repository
        .head(tenant)
        .thenCompose(
            head ->
                repository.scan(
                    tenant,
                    due(head)
                        .high(Bound.including(StoreKey.timePart(clock.now(head))))
                        .limit(Math.max(1, writer.commitBudget() / RECORDS_PER_TRANSITION))))
        .thenCompose(keys -> Futures.all(writer.submitAll(tenant, commandsFor(keys))))
        .thenCompose(unused -> writer.submit(tenant, Command.alone(DueTransitions::raiseDueTime)));
  }

  private static List<Command<EntityRef>> commandsFor(List<StoreKey> keys) {
    List<Moment> moments =
        keys.stream().map(key -> new Moment(key.entity(), key.time())).distinct().toList();
    Map<EntityRef, List<Moment>> byEntity = moments.stream().collect(groupingBy(Moment::entity));
    Set<Moment> skipped = new HashSet<>();
    byEntity.values().stream()
        .filter(own -> own.size() > COMMANDS_PER_ENTITY)
        .forEach(own -> skipped.addAll(own.subList(0, own.size() - 1)));
    return moments.stream()
        .filter(moment -> !skipped.contains(moment))
        .map(moment -> Command.settle(moment.entity(), moment.time()))
        .toList();
  }

  /** Always commits, since a hint may be postponed only after a fence. */
  private static Optional<Instant> raiseDueTime(CommitBuilder builder) {
    Optional<Instant> next =
        builder.scan(due(builder.base()).limit(1)).stream().map(StoreKey::time).findFirst();
    builder.fence(next.orElse(null), Head.Phase.OPEN);
    return next;
  }

  /** The lower bound lets a store skip keys that it has deleted and not yet reclaimed. */
  private static Range due(Head head) {
    return Range.of(Keyspace.DUE)
        .low(Bound.including(StoreKey.timePart(requireNonNullElse(head.dueAt(), Times.MAX))));
  }
}
