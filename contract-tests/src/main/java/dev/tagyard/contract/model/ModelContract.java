package dev.tagyard.contract.model;

import dev.tagyard.contract.Contract;
import dev.tagyard.engine.Caches;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * On seeded random histories, every answer, refusal and event is the reference model's.
 *
 * <p>The factory's seeds are shared out among these tests, and each gets at least one. The system
 * property {@code tagyard.seeds} names others for each to run: {@code 17}, or {@code 100-199}.
 */
public interface ModelContract extends Contract {
  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  default void agreesWithTheModelWithNoIndex() {
    Trials.run(factory(), 0, nodes -> Deployment.of(nodes.start(node -> node.indexMemory(0))));
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  default void agreesWithTheModelOnTwoNodesThatFeedEachOthersIndex() {
    Trials.run(
        factory(),
        1,
        nodes -> {
          Caches.of(nodes.first()).awaitIndexBuilds();
          Caches.of(nodes.second()).awaitIndexBuilds();
          return Deployment.of(nodes.first(), nodes.second());
        });
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  default void agreesWithTheModelWhileTheIndexIsEvictedAndBuiltDuringWrites() {
    Trials.run(factory(), 2, nodes -> new ChurningDeployment(nodes.first()));
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  default void agreesWithTheModelWhileTheStoreFails() {
    Trials.run(factory(), 3, FaultyDeployment::new);
  }
}
