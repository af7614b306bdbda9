package dev.tagyard.engine.internal.background;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.internal.support.DocumentKind;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The commands of a job whose work must not be repeated. Each moves the job from one position to
 * the next in the commit that does that work, and does nothing if the job is elsewhere. So the work
 * is done once, its counts are exact, and none is done after the job has been cancelled.
 */
public record JobCommands(JobRecord job) {
  private static final String POSITION = JobRecord.WORKING + "position";

  /** The position that the job has reached; null at its start. */
  public static @Nullable String positionOf(JobRecord job) {
    return job.note(POSITION).orElse(null);
  }

  public static JobRecord movedTo(JobRecord job, String position) {
    return job.note(POSITION, position);
  }

  /**
   * Makes a decision on an entity. A refusal leaves that entity as it was, and is counted.
   *
   * @param tags and {@code bytes} are as for {@link Command#on}
   */
  public Command<Boolean> decide(
      EntityRef entity,
      List<TagSpelling> tags,
      int bytes,
      @Nullable String from,
      String to,
      Function<Draft, JobCounts> decision) {
    return Command.on(
            entity,
            tags,
            bytes,
            builder -> {
              Optional<JobRecord> running = running(builder);
              if (running.isEmpty()) {
                return false;
              }
              // Decided before the position is checked, so that a batch learns what it must load.
              Draft draft = builder.draft();
              int savepoint = draft.savepoint();
              JobCounts counts = countsOf(draft, entity, decision);
              if (!Objects.equals(positionOf(running.get()), from)) {
                draft.rollBackTo(savepoint);
                return false;
              }
              return save(builder, running.get().plus(counts).note(POSITION, to));
            })
        .divisible();
  }

  /** Makes a decision that needs a commit of its own. A refusal fails the job. */
  public Command<Boolean> alone(String from, String to, Consumer<CommitBuilder> decision) {
    return Command.alone(
        builder -> {
          JobRecord running =
              running(builder).filter(it -> from.equals(positionOf(it))).orElse(null);
          if (running == null) {
            return false;
          }
          builder.draft().onBehalfOf(job.job().actor(), () -> decision.accept(builder));
          return save(builder, movedTo(running, to));
        });
  }

  /** Changes the job's notes, if it is at this position. */
  public Command<Boolean> update(@Nullable String at, UnaryOperator<JobRecord> change) {
    return Command.shared(
        builder ->
            running(builder)
                .filter(running -> Objects.equals(positionOf(running), at))
                .map(running -> save(builder, change.apply(running)))
                .orElse(false));
  }

  private JobCounts countsOf(Draft draft, EntityRef entity, Function<Draft, JobCounts> decision) {
    int savepoint = draft.savepoint();
    var counts = new AtomicReference<>(JobCounts.NONE);
    try {
      draft.onBehalfOf(job.job().actor(), () -> counts.set(decision.apply(draft)));
      return requireNonNull(counts.get());
    } catch (Refusal refusal) {
      if (refusal.code().isTransient()) {
        throw refusal;
      }
      draft.rollBackTo(savepoint);
      return JobCounts.ofRefusal(entity, refusal);
    }
  }

  /** The job as it now is; empty if it has ended. */
  public Optional<JobRecord> running(CommitBuilder builder) {
    return builder
        .edits()
        .get(DocumentKind.RUNNING_JOB, job.job().id(), JobRecord.class, JobRecord::read);
  }

  private static boolean save(CommitBuilder builder, JobRecord next) {
    builder.edits().put(DocumentKind.RUNNING_JOB, next.job().id(), next);
    return true;
  }
}
