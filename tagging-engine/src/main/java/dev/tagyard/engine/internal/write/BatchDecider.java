package dev.tagyard.engine.internal.write;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.decision.Transitions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.support.async.Failures;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Decides commands in order until the batch is full, and loads the records that they ask for. */
final class BatchDecider {
  /** What is sent is also held as JSON, as a request, and in the driver's buffers. */
  private static final int COPIES_WHILE_SENT = 3;

  /**
   * How long a command waits for its entity to be settled. Rules can create due work faster than it
   * is settled, and a command to delete those rules would wait in the same queue.
   */
  private static final Duration SETTLE_TIMEOUT = Duration.ofSeconds(10);

  private enum Next {
    DECIDE,
    FETCH,
    STOP
  }

  private final CommitBuilder builder;
  private final Loader loader;
  private final BatchMemory memory;
  private final BatchLimits limits;
  private final List<? extends PendingCommand<?>> commands;
  private final List<Runnable> replies = new ArrayList<>();
  private final Set<EntityRef> counted = new HashSet<>();
  private long writtenBytes;

  BatchDecider(
      Loader loader,
      CommitBuilder builder,
      BatchMemory memory,
      BatchLimits limits,
      List<? extends PendingCommand<?>> commands) {

    this.builder = builder;
    this.loader = loader;
    this.memory = memory;
    this.limits = limits;
    this.commands = commands;
  }

  /** Returns a reply for each command that fitted, in order. */
  CompletableFuture<List<Runnable>> decide(Executor threads) {
    loader.want(commands.get(0).command());
    loader.requireWanted();
    commands.forEach(pending -> loader.want(pending.command()));

    return Futures.until(
            () ->
                loader
                    .fetch(limits.aheadBytes())
                    .thenApplyAsync(fitted -> !fitted || decideLoaded() == Next.STOP, threads))
        .thenApply(unused -> replies);
  }

  private Next decideLoaded() {
    Next next = Next.DECIDE;
    while (next == Next.DECIDE) {
      next =
          replies.size() == commands.size() || isFull()
              ? Next.STOP
              : step(commands.get(replies.size()));
    }
    return next;
  }

  /** Decides the command, or settles part of its entity's backlog first. */
  private Next step(PendingCommand<?> pending) {
    CommitBuilder.Savepoint savepoint = builder.savepoint();
    int earlierEvents = builder.draft().events().size();
    try {
      Runnable reply = settle(pending.command()) ? decide(pending) : refusalIfOverdue(pending);
      boolean stuck = reply == null && builder.draft().savepoint() == savepoint.draft();
      if (stuck || !countWritten(pending.command().entity(), earlierEvents)) {
        builder.rollBackTo(savepoint);
        return Next.STOP;
      }
      Optional.ofNullable(reply).ifPresent(replies::add);
    } catch (NotLoaded e) {
      builder.rollBackTo(savepoint);
      return prepareFetch(pending);
    } catch (RuntimeException e) {
      builder.rollBackTo(savepoint);
      replies.add(() -> pending.fail(e));
    }
    return Next.DECIDE;
  }

  /** Runs later commands only to learn what they need, so that one round fetches for many. */
  private Next prepareFetch(PendingCommand<?> blocked) {
    if (!replies.isEmpty()
        && (!loader.hasEntityOf(blocked.command()) || memory.used() >= limits.loadedBytes())) {
      return Next.STOP;
    }
    loader.requireWanted();
    for (PendingCommand<?> later : commands.subList(replies.size() + 1, commands.size())) {
      if (!loader.hasEntityOf(later.command()) || loader.wantedBytes() >= limits.aheadBytes()) {
        break;
      }
      discoverReads(later);
    }
    return Next.FETCH;
  }

  private void discoverReads(PendingCommand<?> pending) {
    CommitBuilder.Savepoint savepoint = builder.savepoint();
    try {
      if (settle(pending.command())) {
        decide(pending);
      }
    } catch (RuntimeException ignored) {
      // The loader has recorded what is missing, and a refusal recurs at the real decision.
    }
    builder.rollBackTo(savepoint);
  }

  private boolean settle(Command<?> command) {
    EntityRef entity = command.entity();
    Instant now = builder.draft().now();
    return entity == null
        || builder.base().phase() != Head.Phase.OPEN
        || Transitions.settle(
            builder.draft(), entity, command.until().isBefore(now) ? command.until() : now);
  }

  private @Nullable Runnable refusalIfOverdue(PendingCommand<?> pending) {
    return builder.nodeTime().isAfter(pending.since().plus(SETTLE_TIMEOUT))
        ? () -> pending.fail(tooManyTransitions(pending.command()))
        : null;
  }

  static Refusal tooManyTransitions(Command<?> command) {
    return Code.OVERLOADED.refusal(
        "%s has too many starts and ends to work off; try again, and if a rule repeats on it, lengthen that rule's period",
        String.valueOf(command.entity()));
  }

  private @Nullable Runnable decide(PendingCommand<?> pending) {
    boolean anyPhase = pending.command().mode() == Command.Mode.ANY_PHASE;
    return switch (anyPhase ? Head.Phase.OPEN : builder.base().phase()) {
      case OPEN -> pending.decide(builder);
      case RESTORING ->
          throw Failures.unavailable("tenant '" + builder.tenant() + "' is being restored");
      case ERASING ->
          throw Failures.unavailable("tenant '" + builder.tenant() + "' is being erased");
    };
  }

  /**
   * Counts the latest events, the entity's summary and the reply. Returns false if they do not fit.
   */
  private boolean countWritten(@Nullable EntityRef entity, int earlierEvents) {
    List<Event> events = builder.draft().events();
    long bytes =
        COPIES_WHILE_SENT
            * Footprint.sum(events.subList(earlierEvents, events.size()), Footprint::of);
    if (entity != null) {
      EntitySummary summary = builder.draft().entity(entity);
      bytes +=
          counted.add(entity)
              ? COPIES_WHILE_SENT * Footprint.of(summary)
              : (long) Footprint.TAG_REFERENCE * summary.tallies().size();
    }
    writtenBytes += bytes;
    return memory.tryUse(bytes);
  }

  private boolean isFull() {
    return builder.draft().savepoint() >= limits.records() || writtenBytes >= limits.writtenBytes();
  }
}
