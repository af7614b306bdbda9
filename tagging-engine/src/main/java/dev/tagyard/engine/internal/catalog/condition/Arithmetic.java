package dev.tagyard.engine.internal.catalog.condition;

import com.google.common.primitives.UnsignedLong;
import dev.cel.bundle.CelBuilder;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.exceptions.CelDivideByZeroException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;

/**
 * Arithmetic for JSON, which has one kind of number. CEL's own does not mix integers with decimals,
 * and its division of integers drops the fraction. Two integers keep CEL's exact operators.
 */
final class Arithmetic {
  static final Set<String> OPERATORS = Set.of("_+_", "_-_", "_*_", "_/_", "_%_");

  private record Operand(CelType type, Class<? extends Number> value) {}

  private record Operands(Operand left, Operand right) {}

  private static final Operand INT = new Operand(SimpleType.INT, Long.class);
  private static final Operand UINT = new Operand(SimpleType.UINT, UnsignedLong.class);
  private static final Operand DOUBLE = new Operand(SimpleType.DOUBLE, Double.class);

  private Arithmetic() {}

  /** Gives the builder CEL's standard functions, with this arithmetic. */
  static CelBuilder addTo(CelBuilder cel) {
    cel.setStandardEnvironmentEnabled(false)
        .setStandardDeclarations(
            CelStandardDeclarations.newBuilder()
                .excludeFunctions(CelStandardDeclarations.StandardFunction.DIVIDE)
                .build())
        .setStandardFunctions(
            CelStandardFunctions.newBuilder()
                .excludeFunctions(CelStandardFunctions.StandardFunction.DIVIDE)
                .build());
    overload(cel, "_+_", (a, b) -> a + b);
    overload(cel, "_-_", (a, b) -> a - b);
    overload(cel, "_*_", (a, b) -> a * b);
    overload(cel, "_%_", (a, b) -> a % divisor(b), DOUBLE);
    overload(cel, "_/_", (a, b) -> a / divisor(b), DOUBLE, INT, UINT);
    return cel;
  }

  /**
   * Defines an operator on an integer and a decimal in either order, and on two of each of {@code
   * alike}. The result's type is dynamic, since {@code a / 2 == 3} would not compile otherwise.
   */
  @SuppressWarnings("Immutable") // Each function is pure.
  private static void overload(
      CelBuilder cel, String operator, DoubleBinaryOperator function, Operand... alike) {
    List<Operands> pairs =
        new ArrayList<>(List.of(new Operands(INT, DOUBLE), new Operands(DOUBLE, INT)));
    for (Operand both : alike) {
      pairs.add(new Operands(both, both));
    }
    List<CelOverloadDecl> overloads = new ArrayList<>();
    for (Operands pair : pairs) {
      String id = pair.left().type().name() + operator + pair.right().type().name();
      overloads.add(
          CelOverloadDecl.newGlobalOverload(
              id, SimpleType.DYN, pair.left().type(), pair.right().type()));
      cel.addFunctionBindings(
          CelFunctionBinding.from(
              id,
              pair.left().value(),
              pair.right().value(),
              (a, b) -> function.applyAsDouble(a.doubleValue(), b.doubleValue())));
    }
    cel.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(operator, overloads));
  }

  /** An infinity would pass every threshold, and so tag an entity in silence. */
  private static double divisor(double value) {
    if (value == 0) {
      throw new CelDivideByZeroException();
    }
    return value;
  }
}
