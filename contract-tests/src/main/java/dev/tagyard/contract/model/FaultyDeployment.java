package dev.tagyard.contract.model;

import dev.tagyard.contract.engine.FaultyNode;
import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.fault.CommitFault;
import dev.tagyard.engine.Tagyard;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A sound node, and one whose commits and reads fail now and then. */
final class FaultyDeployment implements Deployment {
  private static final List<CommitFault> FAULTS = List.of(CommitFault.values());

  private final Tagyard sound;
  private final FaultyNode faulty;
  private boolean excused;

  FaultyDeployment(Nodes nodes) {
    this.sound = nodes.first();
    this.faulty = nodes.startFaulty(UnaryOperator.identity());
  }

  @Override
  public List<Tagyard> nodes() {
    return List.of(sound, faulty.tagyard());
  }

  @Override
  public Tagyard before(Step step, Random random) {
    if (random.nextInt(3) == 0) {
      return sound;
    }
    // Only where a refusal means that the whole step is left out.
    if (EnumSet.of(Step.Kind.WRITE, Step.Kind.SETTING, Step.Kind.QUESTION).contains(step.kind())
        && random.nextBoolean()) {
      excused = true;
      if (random.nextInt(4) == 0) {
        faulty.store().failNextReads(1);
      } else {
        duringJob(random);
      }
    }
    return faulty.tagyard();
  }

  @Override
  public void duringJob(Random random) {
    faulty.store().failNextCommit(FAULTS.get(random.nextInt(FAULTS.size())));
  }

  @Override
  public boolean recover() {
    faulty.store().heal();
    // Background work that met a fault takes down the commands that queue behind it.
    Outcomes.eventually(
        () -> CompletableFuture.completedFuture(faulty.tagyard().stats().writeBacklog()),
        backlog -> backlog == 0);
    boolean wasExcused = excused;
    excused = false;
    return wasExcused;
  }
}
