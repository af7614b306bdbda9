package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Reads a query by recursive descent.
 *
 * <pre>
 * or      = and { "OR" and }
 * and     = operand { "AND" operand }
 * operand = "NOT" operand | "(" or ")" | name
 * </pre>
 */
final class QueryParser {
  private final QueryLexer lexer;
  private Token token;
  private int names;

  private QueryParser(String query) {
    lexer = new QueryLexer(query);
    token = lexer.next();
  }

  static Condition parse(String query) {
    var parser = new QueryParser(query);
    if (parser.token.kind() == Kind.END) {
      return Condition.ALWAYS;
    }
    Condition condition = parser.or(0);
    if (parser.token.kind() == Kind.CLOSE) {
      throw invalid(parser.token, "this ')' closes nothing; remove it, or add its '('");
    }
    return condition;
  }

  private Condition or(int depth) {
    List<Condition> operands = separatedBy(Kind.OR, () -> and(depth));
    if (token.kind() != Kind.CLOSE && token.kind() != Kind.END) {
      throw invalid(
          token,
          "AND or OR is missing before "
              + token.describe()
              + "; add one, or put a name with spaces in double quotes");
    }
    return operands.size() == 1 ? operands.get(0) : new Condition.Or(operands);
  }

  private Condition and(int depth) {
    List<Condition> operands = separatedBy(Kind.AND, () -> operand(depth));
    return operands.size() == 1 ? operands.get(0) : new Condition.And(operands);
  }

  private List<Condition> separatedBy(Kind operator, Supplier<Condition> operand) {
    List<Condition> operands = new ArrayList<>(List.of(operand.get()));
    while (token.kind() == operator) {
      advance();
      operands.add(operand.get());
    }
    return operands;
  }

  private Condition operand(int depth) {
    return switch (token.kind()) {
      case NAME -> name();
      case NOT -> new Condition.Not(operand(enter(depth)));
      case OPEN -> group(depth);
      case AND, OR ->
          throw invalid(
              token,
              "a tag is missing before "
                  + token.describe()
                  + "; add one, or put a name that is a keyword in double quotes");
      case CLOSE, END ->
          throw invalid(token, "a tag is missing before " + token.describe() + "; add one");
    };
  }

  private Condition group(int depth) {
    Token opening = token;
    Condition inner = or(enter(depth));
    if (token.kind() != Kind.CLOSE) {
      throw invalid(opening, "this '(' is never closed; add its ')'");
    }
    advance();
    return inner;
  }

  /** Consumes a token that opens a nesting level, and checks the depth. */
  private int enter(int depth) {
    if (depth == Limits.QUERY_DEPTH) {
      throw Code.TOO_LARGE
          .refusal("the query nests deeper than the limit of %d; flatten it", Limits.QUERY_DEPTH)
          .at(token.position());
    }
    advance();
    return depth + 1;
  }

  private Condition name() {
    if (++names > Limits.NAMES_PER_CONDITION) {
      throw Code.TOO_LARGE
          .refusal(
              "the query has more than the limit of %d names; split it", Limits.NAMES_PER_CONDITION)
          .at(token.position());
    }
    TagRef tag;
    try {
      tag = TagRef.parse(token.text());
    } catch (Refusal notAName) {
      throw invalid(token, notAName.detail());
    }
    advance();
    return new Condition.Has(tag);
  }

  private void advance() {
    token = lexer.next();
  }

  private static Refusal invalid(Token where, String detail) {
    return new Refusal(Code.INVALID_QUERY, detail).at(where.position());
  }
}
