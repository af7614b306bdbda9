package dev.tagyard.engine.internal.write.settle;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Transitions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.engine.internal.support.DueHints;
import dev.tagyard.engine.internal.support.NodeClock;
import dev.tagyard.engine.internal.support.Pager;
import dev.tagyard.engine.internal.support.TaskRunner;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.async.SharedCalls;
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
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Repairs a tenant after a clock that ran ahead is corrected. Taggings that started or ended too
 * soon are scheduled again, and postponed background work is marked as due.
 */
public final class ClockCorrection implements TaskRunner {
  private static final int KEYS_PER_PAGE = 500;

  private final TagRepository repository;
  private final DueHints hints;
  private final NodeClock clock;

  private final Writer writer;
  private final SharedCalls<TenantId, Instant> setBacks;
  private final AtomicReference<@Nullable Instant> lastSeen = new AtomicReference<>();

  public ClockCorrection(TagRepository repository, DueHints hints, NodeClock clock, Writer writer) {
    this.repository = repository;
    this.hints = hints;
    this.clock = clock;

    this.writer = writer;
    this.setBacks =
        new SharedCalls<>(tenant -> writer.submit(tenant, Command.alone(ClockCorrection::setBack)));
  }

  /**
   * Called at each poll. A write or a read corrects its own tenant. This finds the others whenever
   * the clock is seen to go back.
   */
  public void watchClock() {
    clock.requireInStep().thenRun(this::sweepIfSetBack);
  }

  /** Starts a correction if the head calls for one. */
  public void notice(TenantId tenant, Head head) {
    if (NodeClock.isFarAhead(head.time(), clock.now())) {
      setBacks.get(tenant);
    }
  }

  @Override
  public CompletableFuture<Optional<Instant>> run(TenantId tenant, Head head) {
    return setBacks
        .get(tenant)
        .thenCompose(
            reached ->
                rewind(tenant, Keyspace.STARTS, reached)
                    .thenCompose(unused -> rewind(tenant, Keyspace.ENDS, reached)))
        .thenCompose(unused -> hints.markAll(tenant, clock.now()))
        .thenApply(unused -> Optional.empty());
  }

  private void sweepIfSetBack() {
    Instant now = clock.now();
    Instant before = lastSeen.getAndSet(now);
    if (before != null && NodeClock.isFarAhead(before, now)) {
      Pager.forEachTenant(repository, tenant -> hints.mark(BackgroundTask.CLOCK, tenant, now))
          .exceptionally(
              failure -> {
                lastSeen.set(before); // The next call tries again.
                return null;
              });
    }
  }

  /** Any commit sets the tenant's time back. Returns the latest time that the tenant has had. */
  private static Instant setBack(CommitBuilder builder) {
    Head base = builder.base();
    builder.fence();
    return Times.later(base.time(), builder.catalog().settings().setbacks().reached());
  }

  private CompletableFuture<Void> rewind(TenantId tenant, Keyspace keyspace, Instant reached) {
    Instant now = clock.now();
    if (!reached.isAfter(now)) {
      return completedFuture(null);
    }
    Range range =
        Range.of(keyspace)
            .low(Bound.excluding(StoreKey.timePart(now)))
            .high(Bound.including(StoreKey.timePart(reached)))
            .limit(KEYS_PER_PAGE);
    return Pager.walk(
        range,
        rest -> repository.scan(tenant, rest),
        keys ->
            Futures.all(
                    writer.submitAll(
                        tenant, keys.stream().map(ClockCorrection::rewinding).toList()))
                .thenApply(unused -> true));
  }

  private static Command<EntityRef> rewinding(StoreKey key) {
    return Command.on(
        key.entity(), draft -> Transitions.rewind(draft, key.entity(), List.of(key.tagging())));
  }
}
