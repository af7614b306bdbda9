package dev.tagyard.contract.model;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.engine.Nodes;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Runs one deployment's share of the histories, each on an empty sandbox. */
final class Trials {
  private static final int DEPLOYMENTS = 4;

  private Trials() {}

  static void run(StoreFactory factory, int share, Function<Nodes, Deployment> deployment) {
    for (long seed : seeds(factory.sizes(), share).toArray()) {
      try (Sandbox sandbox = factory.newSandbox();
          var nodes = new Nodes(sandbox)) {
        new Trial(seed, deployment.apply(nodes), nodes.clock()).run(factory.sizes().steps());
      }
    }
  }

  private static LongStream seeds(Sizes sizes, int share) {
    String asked = System.getProperty("tagyard.seeds");
    if (asked == null) {
      return LongStream.range(0, Math.max(sizes.seeds(), DEPLOYMENTS))
          .filter(seed -> seed % DEPLOYMENTS == share);
    }
    String[] ends = asked.split("-", 2);
    return LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1]));
  }
}
