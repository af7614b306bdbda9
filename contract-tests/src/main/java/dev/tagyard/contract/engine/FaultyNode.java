package dev.tagyard.contract.engine;

import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;

/** An engine, and the store through which a test makes its calls fail. */
public record FaultyNode(Tagyard tagyard, FaultyStore store) {
  /** The test's tenant, on this node. */
  public Tenant tenant() {
    return tagyard.tenant(Nodes.TENANT);
  }
}
