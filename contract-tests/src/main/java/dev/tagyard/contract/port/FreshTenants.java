package dev.tagyard.contract.port;

import dev.tagyard.contract.Sandboxes;
import dev.tagyard.contract.SharedSandbox;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a test an unknown tenant on the shared sandbox's first node. */
final class FreshTenants implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    return parameter.getParameter().getType() == TestTenant.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
    SharedSandbox shared = Sandboxes.shared(test);
    return new TestTenant(shared.firstNode(), shared.freshTenant());
  }
}
