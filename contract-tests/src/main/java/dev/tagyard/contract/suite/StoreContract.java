package dev.tagyard.contract.suite;

import dev.tagyard.contract.behaviour.BehaviourContract;
import dev.tagyard.contract.engine.EngineContract;
import dev.tagyard.contract.engine.file.FilesContract;
import dev.tagyard.contract.model.ModelContract;
import dev.tagyard.contract.port.PortContract;

/**
 * Every contract. An adapter's test class implements this, and supplies only its factory:
 *
 * <pre>{@code
 * class AcmeContractTest implements StoreContract {
 *   public StoreFactory factory() {
 *     return new AcmeFactory();
 *   }
 * }
 * }</pre>
 */
public interface StoreContract
    extends PortContract, EngineContract, FilesContract, BehaviourContract, ModelContract {}
