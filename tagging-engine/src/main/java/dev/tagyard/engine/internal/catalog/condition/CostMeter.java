package dev.tagyard.engine.internal.catalog.condition;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stops an evaluation that does too much work. CEL counts only iterations, and a few of those can
 * double a value until memory runs out. So each call is charged by the size of its operands, before
 * it runs.
 */
@SuppressWarnings("Immutable") // CEL asks that of listeners that are shared; this one is not.
final class CostMeter implements CelEvaluationListener {
  static final String LIMIT_MESSAGE = "the condition does too much work; simplify it";

  private static final int BUDGET = 1_000_000;
  private static final int STEP = 10;
  private static final int FAILURE = 400;
  private static final int COMPARISONS_PER_UNIT = 100;

  private final CostTable costs;
  private final Map<Long, Long> searchedLengths = new HashMap<>();
  private CostTable.@Nullable Use previous;
  private long cost;

  CostMeter(CostTable costs) {
    this.costs = costs;
  }

  @Override
  public void callback(CelExpr expression, Object value) {
    // CEL does not report a part that fails, though its exception costs as much as many steps.
    boolean afterFailure =
        previous != null && previous.last() && previous.parent() != expression.id();
    charge(afterFailure ? FAILURE : STEP);
    CostTable.Use use = costs.useOf(expression);
    previous = use;
    switch (use.kind()) {
      case PASSED -> {}
      case MEASURED -> charge(size(value));
      case READ -> chargeWhole(value);
      case SEARCHED -> {
        charge(size(value));
        searchedLengths.put(use.parent(), size(value));
      }
      case SUBSTRING -> charge(size(value) * searchedBy(use) / COMPARISONS_PER_UNIT);
      case PATTERN ->
          charge(value instanceof String pattern ? RegexCost.of(pattern, searchedBy(use)) : 0);
    }
  }

  private long searchedBy(CostTable.Use use) {
    return searchedLengths.getOrDefault(use.parent(), 0L);
  }

  private void chargeWhole(Object value) {
    charge(size(value));
    if (value instanceof Collection<?> list) {
      list.forEach(this::chargeWhole);
    } else if (value instanceof Map<?, ?> map) {
      map.keySet().forEach(this::chargeWhole);
      map.values().forEach(this::chargeWhole);
    }
  }

  private static long size(Object value) {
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

  private void charge(long amount) {
    cost += amount;
    if (cost > BUDGET) {
      throw new LimitExceeded();
    }
  }

  /** Ends the evaluation. It is an error, since CEL's logic and loops go on after an exception. */
  static final class LimitExceeded extends Error {
    private static final long serialVersionUID = 1;

    private LimitExceeded() {
      super(LIMIT_MESSAGE, null, false, false);
    }
  }
}
