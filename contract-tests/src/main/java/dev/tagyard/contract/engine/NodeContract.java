package dev.tagyard.contract.engine;

import dev.tagyard.api.TagyardApi;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.Contract;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What every contract through the engine extends. A test asks for its {@link Nodes} as a parameter,
 * or for just their {@link Tenant} and {@link TestClock}.
 */
@ExtendWith(FreshNodes.class)
public interface NodeContract extends Contract {
  /**
   * How the behaviour contracts reach a node, and what a {@link TenantApi} parameter comes from. A
   * client's test overrides it to go through a server.
   */
  default TagyardApi connect(Tagyard node) {
    return node;
  }
}
