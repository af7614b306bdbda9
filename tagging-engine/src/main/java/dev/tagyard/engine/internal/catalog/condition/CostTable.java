package dev.tagyard.engine.internal.catalog.condition;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** How a condition uses the value of each subexpression, which determines what that value costs. */
final class CostTable {
  /** How a value is used. */
  enum Kind {
    /** Passed on unchanged, or indexed once. */
    PASSED,
    /** Only its size is read. */
    MEASURED,
    /** Perhaps compared, copied or printed, to any depth. */
    READ,
    /** Searched, for a {@link #SUBSTRING} or a {@link #PATTERN}. */
    SEARCHED,
    SUBSTRING,
    PATTERN
  }

  /**
   * A value's role in its parent expression.
   *
   * @param parent that part's id
   * @param last whether it is the last operand, so that the parent's value comes next or never
   */
  record Use(Kind kind, long parent, boolean last) {}

  private static final Use PASSED = new Use(Kind.PASSED, 0, false);

  /** The prefix of a macro's accumulator variable, which no user's variable can have. */
  private static final String ACCUMULATOR = "@";

  private final Use[] usesById;

  CostTable(CelNavigableExpr root) {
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
            new Use(kindOf(part, i), part.id(), i == operands.size() - 1);
      }
    }
  }

  static List<CelExpr> operandsOf(CelExpr part) {
    return switch (part.getKind()) {
      case CALL ->
          Stream.concat(part.call().target().stream(), part.call().args().stream()).toList();
      case SELECT -> List.of(part.select().operand());
      case LIST -> part.list().elements();
      case MAP -> part.map().entries().stream().map(CelExpr.CelMap.Entry::value).toList();
      default -> List.of();
    };
  }

  private static Kind kindOf(CelExpr part, int operand) {
    if (part.getKind() == CelExpr.ExprKind.Kind.SELECT) {
      return Kind.PASSED;
    }
    return switch (part.callOrDefault().function()) {
      case "_?_:_" -> Kind.PASSED;
      case "_[_]" -> operand == 0 ? Kind.PASSED : Kind.READ;
      case "size" -> Kind.MEASURED;
      case "contains" -> operand == 0 ? Kind.SEARCHED : Kind.SUBSTRING;
      case "matches" -> operand == 0 ? Kind.SEARCHED : Kind.PATTERN;
      default -> Kind.READ;
    };
  }
}
