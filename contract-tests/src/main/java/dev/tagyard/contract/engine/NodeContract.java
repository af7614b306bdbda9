package dev.tagyard.contract.engine;

import dev.tagyard.contract.Contract;
import dev.tagyard.engine.Tenant;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What every contract through the engine extends. A test asks for its {@link Nodes} as a parameter,
 * or for just their {@link Tenant} and {@link TestClock}.
 */
@ExtendWith(FreshNodes.class)
public interface NodeContract extends Contract {}
