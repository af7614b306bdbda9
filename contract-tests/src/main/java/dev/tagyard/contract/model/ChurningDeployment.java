package dev.tagyard.contract.model;

import dev.tagyard.contract.engine.Nodes;
import dev.tagyard.domain.TenantId;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import java.util.List;
import java.util.Random;

/**
 * A node whose index is evicted at random, and begins to be built again just as a step does. Its
 * questions are answered by the store, by a new index, and by one that was built during a write.
 */
record ChurningDeployment(Tagyard node) implements Deployment {
  private static final TenantId TENANT = TenantId.of(Nodes.TENANT);

  @Override
  public List<Tagyard> nodes() {
    return List.of(node);
  }

  @Override
  public Tagyard before(Step step, Random random) {
    if (random.nextInt(12) == 0) {
      Caches.of(node).evictIndex(TENANT);
      if (step.kind() != Step.Kind.QUESTION) {
        Caches.of(node).buildIndex(TENANT);
      }
    }
    return node;
  }
}
