package dev.tagyard.contract.model;

import dev.tagyard.contract.Contract;
import org.junit.jupiter.api.Test;

/**
 * On seeded random histories, every answer, refusal and event is the reference model's.
 *
 * <p>The factory's seeds are shared out among the deployments, and each gets at least one. The
 * system property {@code tagyard.seeds} names others for all of them to run: {@code 17}, or {@code
 * 100-199}.
 */
public interface ModelContract extends Contract {
  @Test
  default void agreesWithTheModelOnOneNode() {
    Trials.run(factory(), 0, nodes -> Deployment.of(nodes.first()));
  }

  @Test
  default void agreesWithTheModelOnTwoNodes() {
    Trials.run(factory(), 1, nodes -> Deployment.of(nodes.first(), nodes.second()));
  }

  @Test
  default void agreesWithTheModelWhileTheStoreFails() {
    Trials.run(factory(), 2, FaultyDeployment::new);
  }
}
