package dev.tagyard.contract.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.job.Job;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;

/** One history, run on a deployment and on the model, which must agree after each step. */
final class Trial {
  /** For a tag that the engine did not create, in a call that the model must then refuse too. */
  private static final String UNUSED_ID = "tag_Z%025d";

  private final long seed;
  private final Deployment deployment;
  private final TestClock clock;
  private final Random random;
  private final Replay feed = new Replay();
  private final Model model;
  private final List<String> journal = new ArrayList<>();
  private final List<Job> undoable = new ArrayList<>();
  private Object answer = Step.DONE;
  private int unusedIds;

  Trial(long seed, Deployment deployment, TestClock clock) {
    this.seed = seed;
    this.deployment = deployment;
    this.clock = clock;
    this.random = new Random(seed);
    this.model = new Model(clock.instant(), this::idOf);
  }

  /** Throws an error that gives the seed and the history, at the first difference. */
  void run(int steps) {
    var history = new History(seed, model);
    try {
      for (int i = 0; i < steps; i++) {
        take(history.next());
      }
      feed.catchUp(witness());
      compareFeeds();
    } catch (AssertionError | RuntimeException difference) {
      throw new AssertionError(
          "seed %d fails at step %d: %s%nThe history:%n%s"
              .formatted(seed, journal.size(), difference.getMessage(), String.join("\n", journal)),
          difference);
    }
  }

  /**
   * Reading the feed settles what is due. So a question, or a single write, is left to find it
   * undone.
   */
  private void take(Step step) {
    if (EnumSet.of(Step.Kind.SETTING, Step.Kind.JOB, Step.Kind.SYSTEM).contains(step.kind())) {
      // A backlog that takes over a second would be worked off under the new settings.
      feed.catchUp(witness());
    }
    Tagyard node = deployment.before(step, random);
    journal.add(
        "%d. node %d: %s"
            .formatted(journal.size() + 1, deployment.nodes().indexOf(node) + 1, step));
    answer = ask(step, new Step.Target(node, clock, () -> deployment.duringJob(random), undoable));
    boolean turnedAway = deployment.recover() && answer instanceof Code code && code.isTransient();
    boolean writes = step.kind() != Step.Kind.QUESTION && step.kind() != Step.Kind.CLOCK;
    if (step.kind() == Step.Kind.SYSTEM) {
      // In place of the second that other nodes may take to hear of it.
      deployment.nodes().forEach(each -> Caches.of(each).refreshSystemCatalog());
    }
    if (writes) {
      feed.catchUp(witness());
    }
    if (!turnedAway) {
      assertThat(answer)
          .as("the answer")
          .isEqualTo(Step.outcome(() -> step.onModel().apply(model)));
    }
    if (writes) {
      compareFeeds();
    }
  }

  private Object ask(Step step, Step.Target target) {
    try {
      return Step.outcome(() -> step.onEngine().apply(target));
    } catch (WholeLists.Trailing trailing) {
      feed.catchUp(witness());
      return Step.outcome(() -> step.onEngine().apply(target));
    }
  }

  private void compareFeeds() {
    assertThat(feed.takeEvents())
        .as("the events")
        .containsExactlyInAnyOrderElementsOf(model.takeEvents());
    assertThat(feed.taggings()).as("the replayed taggings").isEqualTo(model.lookups().taggings());
  }

  private TagId idOf(TagName name) {
    return answer instanceof CountedTag created && created.tag().kind() == TagKind.SYSTEM
        ? created.tag().id()
        : feed.newTag(name).orElseGet(() -> new TagId(UNUSED_ID.formatted(unusedIds++)));
  }

  private Tenant witness() {
    return deployment.nodes().get(0).tenant(Nodes.TENANT);
  }
}
