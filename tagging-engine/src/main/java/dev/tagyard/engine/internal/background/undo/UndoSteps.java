package dev.tagyard.engine.internal.background.undo;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.decision.Draft;
import dev.tagyard.domain.decision.TagRestoration;
import dev.tagyard.domain.decision.UndoDecision;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.internal.background.EntityStepper;
import dev.tagyard.engine.internal.background.JobCommands;
import dev.tagyard.engine.internal.background.JobCounts;
import dev.tagyard.engine.internal.background.JobRecord;
import dev.tagyard.engine.internal.background.JobSteps;
import dev.tagyard.engine.internal.background.Jobs;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.write.Command;
import dev.tagyard.engine.internal.write.CommitBuilder;
import dev.tagyard.engine.internal.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Goes back through an undo's span of the log. In each stretch it restores tags, then decides each
 * entity once, and then retires again the tags that an earlier undo restored.
 */
record UndoSteps(Writer writer, UndoReader reader) implements JobSteps {
  private static final int STRETCHES_PER_STEP = 8;

  /** The stages of a stretch, in order. */
  private enum Stage {
    TAGS(0),
    ENTITIES(1),
    RESTORED_TAGS(2);

    /** Part of a stored position. */
    private final int number;

    Stage(int number) {
      this.number = number;
    }
  }

  /**
   * How far the job has come: through the stretch that ends at {@code through}, as far as a rank.
   * The stretch is stored, since it may be cut elsewhere once some of its events are redacted.
   */
  private record Position(long after, long through, long rank) {
    static Position before(long through) {
      return new Position(through, through, -1);
    }

    /** Just after the work that takes back this event. */
    static Position at(UndoStretch stretch, Stage stage, long sequence) {
      long length = stretch.through() - stretch.after();
      return new Position(
          stretch.after(), stretch.through(), stage.number * length + stretch.through() - sequence);
    }

    static Position parse(String text) {
      String[] parts = text.split(" ", -1);
      return new Position(
          Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    }

    String text() {
      return after + " " + through + " " + rank;
    }
  }

  static JobRecord start(CommitBuilder builder, UndoScope scope) {
    JobRecord job = JobRecord.start(builder, Job.Kind.UNDO, List.of());
    return scope.after() == scope.through()
        ? job.ended(Job.Status.DONE)
        : JobCommands.movedTo(scope.noteIn(job), Position.before(scope.through()).text());
  }

  @Override
  public CompletableFuture<JobRecord> step(TenantId tenant, JobRecord job) {
    UndoScope scope = UndoScope.of(job);
    Position at = Position.parse(requireNonNull(JobCommands.positionOf(job)));
    if (at.through() == scope.after()) {
      return completedFuture(job.ended(Job.Status.DONE));
    }
    return (at.rank() < 0
            ? reader.endingAt(tenant, scope, at.through())
            : reader.again(tenant, scope, at.after(), at.through()))
        .thenCompose(
            stretch ->
                run(
                    tenant,
                    new Plan(job, scope, stretch, at),
                    completedFuture(true),
                    STRETCHES_PER_STEP));
  }

  /**
   * Queues a stretch behind the one before, so that the writer can decide it while that is being
   * committed. If that one stops short, the job is not where this one begins, and it does nothing.
   */
  private CompletableFuture<JobRecord> run(
      TenantId tenant, Plan plan, CompletableFuture<Boolean> earlier, int stretches) {
    CompletableFuture<Boolean> whole =
        Futures.all(writer.submitAll(tenant, plan.commands()))
            .thenApply(done -> !done.contains(false));
    long reached = plan.stretch.after();
    boolean isLast = reached == plan.scope.after();
    if (isLast || stretches == 1) {
      return earlier.thenCombine(
          whole, (unused, done) -> done && isLast ? plan.job.ended(Job.Status.DONE) : plan.job);
    }
    CompletableFuture<Plan> next =
        reader
            .endingAt(tenant, plan.scope, reached)
            .thenApply(
                stretch -> new Plan(plan.job, plan.scope, stretch, Position.before(reached)));
    return earlier.thenCompose(
        done ->
            done
                ? next.thenCompose(following -> run(tenant, following, whole, stretches - 1))
                : whole.thenApply(unused -> plan.job));
  }

  /** The commands for what is left of a stretch. */
  private final class Plan {
    private final JobRecord job;
    private final UndoScope scope;
    private final UndoStretch stretch;
    private final JobCommands factory;
    private final List<Command<Boolean>> commands = new ArrayList<>();
    private Position at;

    Plan(JobRecord job, UndoScope scope, UndoStretch stretch, Position at) {
      this.job = job;
      this.scope = scope;
      this.stretch = stretch;
      this.factory = new JobCommands(job);
      this.at = at;
    }

    List<Command<Boolean>> commands() {
      restoreTags();
      stretch.entities().forEach(this::reverse);
      for (UndoStretch.OfTag change : stretch.tags()) {
        if (change.fact() instanceof Fact.TagRestored restored
            && !scope.retired().contains(restored.tag().id())) {
          onTags(
              Stage.RESTORED_TAGS,
              change,
              draft -> TagRestoration.retireAgain(draft, restored, job.actor()));
        }
      }
      String end = Position.before(stretch.after()).text();
      commands.add(factory.update(at.text(), running -> JobCommands.movedTo(running, end)));
      return commands;
    }

    /** A tag's children go back many at a time. */
    private void restoreTags() {
      List<Fact.TagAdjusted> adjusted = new ArrayList<>();
      List<UndoStretch.OfTag> changes =
          stretch.tags().stream()
              .filter(change -> isAhead(Position.at(stretch, Stage.TAGS, change.sequence())))
              .toList();
      for (int i = 0; i < changes.size(); i++) {
        UndoStretch.OfTag change = changes.get(i);
        change
            .retired()
            .ifPresent(
                retired ->
                    onTags(
                        Stage.TAGS,
                        change,
                        draft -> TagRestoration.restore(draft, retired, job.actor())));
        if (change.fact() instanceof Fact.TagAdjusted fact) {
          adjusted.add(fact);
          boolean isLast =
              i + 1 == changes.size() || !(changes.get(i + 1).fact() instanceof Fact.TagAdjusted);
          if (isLast
              || adjusted.size() >= writer.commitBudget() / EntityStepper.BUDGET_PER_ENTITY) {
            List<Fact.TagAdjusted> some = List.copyOf(adjusted);
            adjusted.clear();
            onTags(Stage.TAGS, change, draft -> TagRestoration.readjust(draft, some, job.actor()));
          }
        }
      }
    }

    private void reverse(UndoStretch.OfEntity each) {
      Position to = Position.at(stretch, Stage.ENTITIES, each.sequence());
      if (isAhead(to)) {
        commands.add(
            factory.decide(
                each.changes().entity(),
                List.of(),
                each.bytes(),
                at.text(),
                to.text(),
                draft -> {
                  UndoDecision.Outcome outcome =
                      UndoDecision.decide(draft, each.changes(), job.actor());
                  return JobCounts.ofEntity(outcome.changed(), outcome.skipped());
                }));
        at = to;
      }
    }

    private void onTags(Stage stage, UndoStretch.OfTag change, Consumer<Draft> decision) {
      Position to = Position.at(stretch, stage, change.sequence());
      if (isAhead(to)) {
        commands.add(
            factory.alone(
                at.text(),
                to.text(),
                builder -> {
                  decision.accept(builder.draft());
                  Jobs.refreshRules(builder, Actor.caller(requireNonNull(job.job().actor())));
                }));
        at = to;
      }
    }

    private boolean isAhead(Position position) {
      return position.rank() > at.rank();
    }
  }
}
