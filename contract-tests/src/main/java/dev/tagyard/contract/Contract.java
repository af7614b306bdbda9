package dev.tagyard.contract;

import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What every contract extends. A test asks for what it needs as a parameter: the {@link
 * SharedSandbox}, in which it keeps to fresh tenants, or a {@link Sandbox} of its own, which is
 * closed afterwards with every store that was opened on it.
 */
@ExtendWith(Sandboxes.class)
public interface Contract {
  /** The store under test. */
  StoreFactory factory();
}
