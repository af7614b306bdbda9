package dev.tagyard.contract.model;

import dev.tagyard.engine.Tagyard;
import java.util.List;
import java.util.Random;

/** The engines that a history runs on, and what befalls them between its steps. */
interface Deployment {
  /** Every node. The first never fails, and is where the feed is read. */
  List<Tagyard> nodes();

  /** Readies the node that is to take a step, and returns it. */
  default Tagyard before(Step step, Random random) {
    return nodes().get(random.nextInt(nodes().size()));
  }

  /** A step has started a job. */
  default void duringJob(Random random) {}

  /** Ends the step's troubles, and says whether they excuse a refusal that asks to try again. */
  default boolean recover() {
    return false;
  }

  /** These nodes, left in peace. */
  static Deployment of(Tagyard... nodes) {
    return () -> List.of(nodes);
  }
}
