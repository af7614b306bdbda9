package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a condition as a query, which {@link Condition#parse} reads. */
@Internal
public final class QueryText {

  private static final Pattern PLAIN =
      Pattern.compile("[^\\p{IsWhite_Space}()\"*<>" + QueryLexer.CURLY_QUOTES + "]+");

  private QueryText() {}

  public static String of(Condition condition) {
    return condition.equals(Condition.always()) ? "" : disjunction(condition);
  }

  // Parentheses are written only where they are needed, since the nesting of a query is limited.
  private static String disjunction(Condition condition) {
    return condition instanceof Condition.Or or
        ? join(or.operands(), " OR ", QueryText::disjunction)
        : conjunction(condition);
  }

  private static String conjunction(Condition condition) {
    return condition instanceof Condition.And and
        ? join(and.operands(), " AND ", QueryText::conjunction)
        : operand(condition);
  }

  private static String operand(Condition condition) {
    if (condition instanceof Condition.Has has) {
      return name(has.tag().toString());
    }
    if (condition instanceof Condition.Only only) {
      return "only(" + name(only.tag().toString()) + ")";
    }
    if (condition instanceof Condition.Fits fits) {
      return pattern(fits.pattern());
    }
    return condition instanceof Condition.Not not
        ? "NOT " + operand(not.operand())
        : "(" + disjunction(condition) + ")";
  }

  private static String pattern(TagPattern pattern) {
    if (pattern instanceof TagPattern.Comparison comparison) {
      return String.join(
          " ",
          name(comparison.key()),
          comparison.operator().symbol(),
          comparison.bound().toString());
    }
    return pattern instanceof TagPattern.InGroup group
        ? "group(" + name(group.groupKey()) + ")"
        : String.join("*", ((TagPattern.Wildcard) pattern).texts());
  }

  /** In quotes only if it needs them. */
  static String name(String name) {
    return PLAIN.matcher(name).matches() && QueryLexer.kindOf(name) == Token.Kind.WORD
        ? name
        : quoted(name);
  }

  static String quoted(String name) {
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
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
