package dev.tagyard.contract.engine;

import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.Sandboxes;
import dev.tagyard.engine.Tenant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a test its {@link Nodes}, or just their tenant or clock. */
final class FreshNodes implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(FreshNodes.class);
  private static final Map<Class<?>, Function<Nodes, Object>> PARTS =
      Map.of(
          Nodes.class, nodes -> nodes, Tenant.class, Nodes::tenant, TestClock.class, Nodes::clock);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
    Class<?> type = parameter.getParameter().getType();
    return type == TenantApi.class || PARTS.containsKey(type);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
    ExtensionContext.Store kept = test.getStore(NAMESPACE);
    Nodes nodes = kept.get(Nodes.class, Nodes.class);
    if (nodes == null) {
      // Kept after their sandbox, and so closed before it.
      nodes = new Nodes(Sandboxes.own(test));
      kept.put(Nodes.class, nodes);
    }
    if (parameter.getParameter().getType() == TenantApi.class) {
      return ((NodeContract) test.getRequiredTestInstance())
          .connect(nodes.first())
          .tenant(Nodes.TENANT);
    }
    return Objects.requireNonNull(PARTS.get(parameter.getParameter().getType())).apply(nodes);
  }
}
