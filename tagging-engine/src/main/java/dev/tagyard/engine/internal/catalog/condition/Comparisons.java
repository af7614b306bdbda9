package dev.tagyard.engine.internal.catalog.condition;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.tagyard.domain.rule.Verdict;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the commonest conditions without CEL's interpreter: comparisons of a field with a
 * literal, joined by {@code &&}, {@code ||} and {@code !}. Every state write evaluates every rule,
 * so this is most of what idle rules cost. Wherever CEL might fail, it leaves the answer to CEL.
 */
final class Comparisons {
  /** So short that no condition of the permitted length can pass the cost limit by reading it. */
  private static final int MAX_TEXT = 1_000;

  /** Below this, a double holds every integer. */
  private static final double EXACT_LIMIT = 0x1p53;

  private enum Truth {
    TRUE,
    FALSE,
    MISSING_FIELD,
    UNDECIDED;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }
  }

  private interface Part {
    Truth on(Map<String, Object> variables);
  }

  private static final Part OTHER = variables -> Truth.UNDECIDED;

  private final Part root;

  Comparisons(CelExpr condition) {
    this.root = part(condition);
  }

  /** CEL's verdict, or null if only CEL can tell. */
  @Nullable Verdict verdictOn(Map<String, Object> variables) {
    return switch (root.on(variables)) {
      case TRUE -> Verdict.TRUE;
      case FALSE, MISSING_FIELD -> Verdict.FALSE;
      case UNDECIDED -> null;
    };
  }

  private static Part part(CelExpr expression) {
    CelExpr.CelCall call = expression.callOrDefault();
    return switch (call.function()) {
      case "_&&_" -> either(Truth.FALSE, part(call.args().get(0)), part(call.args().get(1)));
      case "_||_" -> either(Truth.TRUE, part(call.args().get(0)), part(call.args().get(1)));
      case "!_" -> not(part(call.args().get(0)));
      case "_==_" -> comparison(call, true, order -> order == 0);
      case "_!=_" -> comparison(call, true, order -> order != 0);
      case "_<_" -> comparison(call, false, order -> order < 0);
      case "_<=_" -> comparison(call, false, order -> order <= 0);
      case "_>_" -> comparison(call, false, order -> order > 0);
      case "_>=_" -> comparison(call, false, order -> order >= 0);
      default -> OTHER;
    };
  }

  /**
   * As in CEL, a decisive left side ends it, and a decisive right side outweighs a missing field.
   */
  private static Part either(Truth decisive, Part left, Part right) {
    return variables -> {
      Truth first = left.on(variables);
      if (first == decisive || first == Truth.UNDECIDED) {
        return first;
      }
      Truth second = right.on(variables);
      return first == Truth.MISSING_FIELD && second != decisive && second != Truth.UNDECIDED
          ? first
          : second;
    };
  }

  private static Part not(Part operand) {
    return variables -> {
      Truth truth = operand.on(variables);
      return truth == Truth.TRUE || truth == Truth.FALSE ? Truth.of(truth == Truth.FALSE) : truth;
    };
  }

  private static Part comparison(CelExpr.CelCall call, boolean equality, IntPredicate holds) {
    List<String> path = pathOf(call.args().get(0));
    Object literal = valueOf(call.args().get(1).constantOrDefault());
    if (path.isEmpty() || literal == null || !(equality || literal instanceof Number)) {
      return OTHER;
    }
    return variables -> {
      Object value = variables;
      for (String name : path) {
        if (!(value instanceof Map<?, ?> fields)) {
          return Truth.UNDECIDED;
        }
        value = fields.get(name);
        if (value == null) {
          return Truth.MISSING_FIELD;
        }
      }
      return compare(value, literal, holds);
    };
  }

  private static Truth compare(Object value, Object literal, IntPredicate holds) {
    if (value instanceof Number left && literal instanceof Number right) {
      return isPlain(left) && isPlain(right)
          ? Truth.of(holds.test(Double.compare(left.doubleValue(), right.doubleValue())))
          : Truth.UNDECIDED;
    }
    boolean isShort = !(value instanceof String text) || text.length() <= MAX_TEXT;
    return isShort && value.getClass() == literal.getClass()
        ? Truth.of(holds.test(value.equals(literal) ? 0 : 1))
        : Truth.UNDECIDED;
  }

  /** Large numbers lose digits as doubles, and negative zero has an order of its own. */
  private static boolean isPlain(Number number) {
    return Math.abs(number.doubleValue()) < EXACT_LIMIT
        && Double.compare(number.doubleValue(), -0.0) != 0;
  }

  /** The names in {@code state.a.b}; empty for any other expression. */
  private static List<String> pathOf(CelExpr expression) {
    Deque<String> names = new ArrayDeque<>();
    CelExpr rest = expression;
    while (rest.getKind() == CelExpr.ExprKind.Kind.SELECT && !rest.select().testOnly()) {
      names.push(rest.select().field());
      rest = rest.select().operand();
    }
    names.push(StateValues.VARIABLE);
    return rest.identOrDefault().name().equals(StateValues.VARIABLE)
        ? List.copyOf(names)
        : List.of();
  }

  private static @Nullable Object valueOf(CelConstant literal) {
    return switch (literal.getKind()) {
      case INT64_VALUE -> literal.int64Value();
      case DOUBLE_VALUE -> literal.doubleValue();
      case STRING_VALUE -> literal.stringValue();
      case BOOLEAN_VALUE -> literal.booleanValue();
      default -> null;
    };
  }
}
