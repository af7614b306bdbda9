package dev.tagyard.engine.internal.write;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.decision.Transitions;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.engine.internal.async.Calls;
import dev.tagyard.engine.internal.async.Loops;
import dev.tagyard.engine.internal.node.Node;
import dev.tagyard.port.Head;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Decides commands into one batch, in order, until it is full, fetching what they ask for. */
final class Packer {
  /** A commit holds an entity's whole summary, so a large one counts for more than one record. */
  private static final int STATE_BYTES_PER_RECORD = 1_024;

  private static final int TALLIES_PER_RECORD = 32;

  /**
   * How long a command waits for its entity to be settled. Rules can make an entity due faster than
   * that is done, and the command that would delete them waits in the same queue.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Node node;
  private final Batch batch;
  private final List<? extends Pending<?>> commands;
  private final int budget;
  private final List<Runnable> replies = new ArrayList<>();
  private final Set<EntityRef> counted = new HashSet<>();
  private int bulk;

  Packer(Node node, Batch batch, List<? extends Pending<?>> commands, int budget) {
    this.node = node;
    this.batch = batch;
    this.commands = commands;
    this.budget = budget;
  }

  /** For each command that fitted, from the first on, what tells its caller the decision. */
  CompletableFuture<List<Runnable>> pack() {
    commands.forEach(pending -> batch.loader().want(pending.command()));
    Executor threads = batch.loader().rules().isEmpty() ? node.workers() : node.ruleWorkers();
    return Loops.until(
            () -> batch.loader().fetch().thenApplyAsync(unused -> decideLoaded(), threads))
        .thenApply(unused -> replies);
  }

  /** Returns false if it stopped for records that have yet to be fetched. */
  private boolean decideLoaded() {
    while (replies.size() < commands.size() && !isFull()) {
      Pending<?> pending = commands.get(replies.size());
      Batch.Savepoint savepoint = batch.savepoint();
      try {
        if (settle(pending.command())) {
          replies.add(decide(pending));
          count(pending.command().entity());
        } else if (node.now().isAfter(pending.since().plus(PATIENCE))) {
          replies.add(() -> pending.fail(stillBehind(pending.command())));
        }
      } catch (NotLoaded e) {
        batch.rollBackTo(savepoint);
        commands.subList(replies.size() + 1, commands.size()).forEach(this::rehearse);
        return false;
      } catch (RuntimeException e) {
        batch.rollBackTo(savepoint);
        replies.add(() -> pending.fail(e));
      }
    }
    return true;
  }

  /** Runs a later command only to learn what it needs, so that one round fetches for all. */
  private void rehearse(Pending<?> pending) {
    Batch.Savepoint savepoint = batch.savepoint();
    try {
      if (settle(pending.command())) {
        decide(pending);
      }
    } catch (RuntimeException ignored) {
      // The loader has noted what it lacked, and a refusal will come again in its turn.
    }
    batch.rollBackTo(savepoint);
  }

  private boolean settle(Command<?> command) {
    EntityRef entity = command.entity();
    Instant now = batch.draft().now();
    return entity == null
        || batch.base().phase() != Head.Phase.OPEN
        || Transitions.settle(
            batch.draft(), entity, command.until().isBefore(now) ? command.until() : now);
  }

  private static Refusal stillBehind(Command<?> command) {
    return Code.OVERLOADED.refusal(
        "%s has too many starts and ends to work off; try again, and if a rule repeats on it, lengthen that rule's period",
        String.valueOf(command.entity()));
  }

  private Runnable decide(Pending<?> pending) {
    boolean anyPhase = pending.command().mode() == Command.Mode.ANY_PHASE;
    return switch (anyPhase ? Head.Phase.OPEN : batch.base().phase()) {
      case OPEN -> pending.decide(batch);
      case RESTORING ->
          throw Calls.unavailable("tenant '" + batch.tenant() + "' is being restored");
      case ERASING -> throw Calls.unavailable("tenant '" + batch.tenant() + "' is being erased");
    };
  }

  private void count(@Nullable EntityRef entity) {
    if (entity != null && counted.add(entity)) {
      EntitySummary summary = batch.draft().entity(entity);
      bulk +=
          requireNonNullElse(summary.state(), JsonText.EMPTY).text().length()
                  / STATE_BYTES_PER_RECORD
              + summary.tallies().size() / TALLIES_PER_RECORD;
    }
  }

  private boolean isFull() {
    return batch.draft().savepoint() + bulk >= budget;
  }
}
