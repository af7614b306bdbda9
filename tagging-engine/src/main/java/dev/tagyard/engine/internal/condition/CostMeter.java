package dev.tagyard.engine.internal.condition;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.Map;

/**
 * Stops one evaluation that does too much work. CEL counts only iterations, and a few of those can
 * double a string or a list until memory runs out; so each value is charged for by its size.
 */
@SuppressWarnings("Immutable") // CEL asks that of listeners that are shared; this one is not.
final class CostMeter implements CelEvaluationListener {
  static final String SPENT = "the condition does too much work; simplify it";

  private static final int BUDGET = 1_000_000;
  private static final int STEP = 10;

  private long cost;

  @Override
  public void callback(CelExpr expression, Object value) {
    charge(STEP);
    switch (expression.getKind()) {
      case LIST, MAP, CALL -> chargeWhole(value);
      default -> charge(size(value));
    }
  }

  boolean isSpent() {
    return cost > BUDGET;
  }

  private void chargeWhole(Object value) {
    charge(size(value));
    if (value instanceof Collection<?> list) {
      list.forEach(this::chargeWhole);
    } else if (value instanceof Map<?, ?> map) {
      map.values().forEach(this::chargeWhole);
    }
  }

  private static int size(Object value) {
    if (value instanceof String text) {
      return text.length();
    }
    if (value instanceof CelByteString bytes) {
      return bytes.size();
    }
    if (value instanceof Collection<?> list) {
      return list.size();
    }
    return value instanceof Map<?, ?> map ? map.size() : 0;
  }

  private void charge(int amount) {
    cost += amount;
    if (isSpent()) {
      throw new Spent();
    }
  }

  /** Ends the evaluation. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Spent() {
      super(SPENT, null, false, false);
    }
  }
}
