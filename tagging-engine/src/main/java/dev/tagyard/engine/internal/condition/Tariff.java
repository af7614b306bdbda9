package dev.tagyard.engine.internal.condition;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What one condition does with the value of each of its parts, and so what that value costs. */
final class Tariff {
  /** What becomes of a value. */
  enum Kind {
    /** Handed on, or looked into at one place. */
    PASSED,
    /** Counted, but not looked into. */
    MEASURED,
    /** Perhaps compared, copied or printed, to any depth. */
    READ,
    /** Searched, for a {@link #SUBSTRING} or a {@link #PATTERN}. */
    SEARCHED,
    SUBSTRING,
    PATTERN
  }

  /** A value's part in the call with this id. */
  record Use(Kind kind, long call) {}

  private static final Use PASSED = new Use(Kind.PASSED, 0);

  /** How the variable in which a macro gathers its result begins. No other can. */
  private static final String ACCUMULATOR = "@";

  private final Use[] usesById;

  Tariff(CelNavigableExpr root) {
    usesById = new Use[Math.toIntExact(root.maxId()) + 1];
    Arrays.fill(usesById, PASSED);
    root.allNodes().map(CelNavigableExpr::expr).forEach(this::noteOperands);
  }

  Use useOf(CelExpr part) {
    return usesById[(int) part.id()];
  }

  private void noteOperands(CelExpr part) {
    List<CelExpr> operands = operandsOf(part);
    for (int i = 0; i < operands.size(); i++) {
      CelExpr operand = operands.get(i);
      if (!operand.identOrDefault().name().startsWith(ACCUMULATOR)) {
        usesById[(int) operand.id()] =
            new Use(kindOf(part.callOrDefault().function(), i), part.id());
      }
    }
  }

  private static List<CelExpr> operandsOf(CelExpr part) {
    return switch (part.getKind()) {
      case CALL ->
          Stream.concat(part.call().target().stream(), part.call().args().stream()).toList();
      case LIST -> part.list().elements();
      case MAP -> part.map().entries().stream().map(CelExpr.CelMap.Entry::value).toList();
      default -> List.of();
    };
  }

  private static Kind kindOf(String function, int operand) {
    return switch (function) {
      case "_?_:_" -> Kind.PASSED;
      case "_[_]" -> operand == 0 ? Kind.PASSED : Kind.READ;
      case "size" -> Kind.MEASURED;
      case "contains" -> operand == 0 ? Kind.SEARCHED : Kind.SUBSTRING;
      case "matches" -> operand == 0 ? Kind.SEARCHED : Kind.PATTERN;
      default -> Kind.READ;
    };
  }
}
