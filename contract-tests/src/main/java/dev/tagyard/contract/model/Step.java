package dev.tagyard.contract.model;

import dev.tagyard.api.NamespaceApi;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One call of a history, as the engine and the model each make it. Their answers must be equal.
 *
 * @param name what sort of call it is
 * @param arguments for whoever reads a failed history
 */
record Step(
    Kind kind,
    String name,
    List<?> arguments,
    Function<Target, Object> onEngine,
    Function<Model, Object> onModel) {
  /** The answer of a call that has none to compare. */
  static final String DONE = "done";

  private static final Pattern UNSET =
      Pattern.compile("\\w+=(Field\\[given=false, value=null]|null|\\[])(, )?");

  /** What a step touches, which decides what may go on around it. */
  enum Kind {
    QUESTION,
    CLOCK,
    WRITE,
    BATCH,
    SETTING,
    JOB,
    SYSTEM
  }

  /**
   * The node that takes a step.
   *
   * @param meanwhile runs when a job has started
   * @param undoable the jobs so far that can be undone, other than undos; oldest first
   */
  record Target(Tagyard node, TestClock clock, Runnable meanwhile, List<Job> undoable) {
    Tenant tenant() {
      return node.tenant(Nodes.TENANT);
    }

    Object finish(CompletableFuture<Job> job) {
      Job.Kind kind = job.join().kind();
      if (kind.canBeUndone() && kind != Job.Kind.UNDO) {
        undoable.add(job.join());
      }
      meanwhile.run();
      Outcomes.awaitJob(tenant(), job);
      awaitJobs(tenant()); // One job may start another.
      return DONE;
    }

    static void awaitJobs(NamespaceApi owner) {
      Outcomes.eventually(
          () -> owner.jobs(JobSearch.everything().withStatus(Job.Status.RUNNING)),
          jobs -> jobs.items().isEmpty());
    }

    Object finishSystem(CompletableFuture<Job> job) {
      Outcomes.awaitSystemJob(node, job);
      return DONE;
    }
  }

  /** A call on the model that has no answer. */
  static Function<Model, Object> done(Consumer<Model> call) {
    return model -> {
      call.accept(model);
      return DONE;
    };
  }

  /** What a call answers, or the code that it is refused with. */
  static Object outcome(Supplier<Object> call) {
    try {
      return call.get();
    } catch (Refusal refusal) {
      return refusal.code();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof Refusal refusal) {
        return refusal.code();
      }
      throw failure;
    }
  }

  @Override
  public String toString() {
    return UNSET.matcher(name + " " + arguments).replaceAll("");
  }
}
