package dev.tagyard.api.rest;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.search.Condition;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a condition as a query, which {@link Condition#parse} reads. */
final class ConditionText {

  private ConditionText() {}

  static String of(Condition condition) {
    return condition.equals(Condition.ALWAYS) ? "" : disjunction(condition);
  }

  // Parentheses are written only where they are needed, since the nesting of a query is limited.
  private static String disjunction(Condition condition) {
    return condition instanceof Condition.Or or
        ? join(or.operands(), " OR ", ConditionText::disjunction)
        : conjunction(condition);
  }

  private static String conjunction(Condition condition) {
    return condition instanceof Condition.And and
        ? join(and.operands(), " AND ", ConditionText::conjunction)
        : operand(condition);
  }

  private static String operand(Condition condition) {
    if (condition instanceof Condition.Has has) {
      return '"' + has.tag().toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
    return condition instanceof Condition.Not not
        ? "NOT " + operand(not.operand())
        : "(" + disjunction(condition) + ")";
  }

  private static String join(
      List<Condition> operands, String operator, Function<Condition, String> writer) {
    if (operands.isEmpty()) {
      throw Code.INVALID_QUERY.refusal(
          "a query cannot hold an AND or OR of no operands; remove it from the condition");
    }
    return operands.stream().map(writer).collect(Collectors.joining(operator));
  }
}
