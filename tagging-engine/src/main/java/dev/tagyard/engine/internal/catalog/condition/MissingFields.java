package dev.tagyard.engine.internal.catalog.condition;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.exceptions.CelAttributeNotFoundException;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.values.NullValue;
import dev.tagyard.domain.rule.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Distinguishes a condition that is false because a field is missing from one that fails. CEL
 * treats a null as a value of the wrong type, and reports only one of the errors on the two sides
 * of {@code ||}.
 */
final class MissingFields {
  private static final Set<String> TAKING_NULL = Set.of("_==_", "_!=_", "type", "dyn");
  private static final Set<String> LOGIC = Set.of("_&&_", "_||_", "_?_:_");
  private static final String INDEX = "_[_]";

  /** By id, the type that a part's value must have; null for a part that may be null. */
  private final @Nullable Class<?>[] types;

  /** For the last operand of a call that is not a lookup, the call's id; otherwise 0. */
  private final long[] callsByLastOperand;

  MissingFields(CelNavigableExpr root) {
    callsByLastOperand = new long[Math.toIntExact(root.maxId()) + 1];
    types = new Class<?>[callsByLastOperand.length];
    need(root.expr(), Boolean.class);
    root.allNodes().map(CelNavigableExpr::expr).forEach(this::noteOperands);
  }

  Watch watch() {
    return new Watch();
  }

  private void noteOperands(CelExpr part) {
    switch (part.getKind()) {
      case SELECT -> need(part.select().operand(), Map.class);
      case COMPREHENSION -> need(part.comprehension().iterRange(), Object.class);
      case CALL -> noteCall(part.id(), part.call().function(), CostTable.operandsOf(part));
      default -> {}
    }
  }

  private void noteCall(long id, String function, List<CelExpr> operands) {
    for (int i = 0; i < operands.size(); i++) {
      boolean takesNull =
          TAKING_NULL.contains(function)
              || (function.equals("@in") && i == 0)
              || (function.equals("_?_:_") && i > 0);
      if (!takesNull) {
        need(operands.get(i), LOGIC.contains(function) ? Boolean.class : Object.class);
      }
      if (i == operands.size() - 1 && !LOGIC.contains(function) && !function.equals(INDEX)) {
        callsByLastOperand[idOf(operands.get(i))] = id;
      }
    }
  }

  private void need(CelExpr part, Class<?> type) {
    types[idOf(part)] = type;
  }

  private static int idOf(CelExpr part) {
    return (int) part.id();
  }

  /** Follows one evaluation. CEL reports each part's value, and nothing of a part that fails. */
  final class Watch {
    private long awaitedCall;
    private Verdict verdict = Verdict.FALSE;

    /** Throws for a null that is needed, which CEL then treats as it does a missing field. */
    void see(CelExpr part, Object value) {
      if (awaitedCall != 0 && awaitedCall != part.id()) {
        verdict = Verdict.INVALID_VALUE;
      }
      awaitedCall = 0;
      Class<?> type = types[idOf(part)];
      if (type != null && value == NullValue.NULL_VALUE) {
        throw CelAttributeNotFoundException.of("the value is null");
      }
      if (type != null && !type.isInstance(value)) {
        verdict = Verdict.TYPE_MISMATCH;
      }
      awaitedCall = callsByLastOperand[idOf(part)];
    }

    /** For an evaluation that ended on a missing field: false, unless another part failed too. */
    Verdict verdict() {
      return awaitedCall == 0 ? verdict : Verdict.INVALID_VALUE;
    }
  }
}
