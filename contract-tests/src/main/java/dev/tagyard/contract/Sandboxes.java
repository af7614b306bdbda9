package dev.tagyard.contract;

import dev.tagyard.domain.Internal;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a {@link Contract}'s tests their sandboxes, and removes those afterwards. */
@Internal
public final class Sandboxes implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(Sandboxes.class);

  /** The sandbox that lasts as long as the running test's class. */
  public static SharedSandbox shared(ExtensionContext test) {
    ExtensionContext testClass = test;
    while (testClass.getTestMethod().isPresent()) {
      testClass = testClass.getParent().orElseThrow();
    }
    return testClass
        .getStore(NAMESPACE)
        .computeIfAbsent(
            SharedSandbox.class, key -> new SharedSandbox(create(test)), SharedSandbox.class);
  }

  /** A new sandbox that lasts as long as the running test. */
  public static Sandbox own(ExtensionContext test) {
    Sandbox sandbox = create(test);
    test.getStore(NAMESPACE).put(sandbox, sandbox);
    return sandbox;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    Class<?> type = parameter.getParameter().getType();
    return type == Sandbox.class || type == SharedSandbox.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
    return parameter.getParameter().getType() == Sandbox.class ? own(test) : shared(test);
  }

  private static Sandbox create(ExtensionContext test) {
    return new ClosingSandbox(((Contract) test.getRequiredTestInstance()).factory().newSandbox());
  }
}
