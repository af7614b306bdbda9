package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads a query by recursive descent.
 *
 * <pre>
 * or      = and { "OR" and }
 * and     = operand { "AND" operand }
 * operand = "NOT" operand | "(" or ")" | term
 * term    = name | wildcard | key comparator value | ("group" | "only") "(" name ")"
 * </pre>
 */
final class QueryParser {
  private final QueryLexer lexer;
  private Token token;
  private final List<Token> names = new ArrayList<>();
  private int terms;

  QueryParser(String query) {
    lexer = new QueryLexer(query);
    token = lexer.next();
  }

  Condition parse() {
    if (token.kind() == Kind.END) {
      return Condition.always();
    }
    Condition condition = or(0);
    if (token.kind() == Kind.CLOSE) {
      throw invalid(token, "this ')' closes nothing; remove it, or add its '('");
    }
    return condition;
  }

  /** The tokens that named a tag, in order. */
  List<Token> names() {
    return names;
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
      case WORD, QUOTED -> term();
      case NOT -> new Condition.Not(operand(enter(depth)));
      case OPEN -> group(depth);
      case AND, OR ->
          throw invalid(
              token,
              "a tag is missing before "
                  + token.describe()
                  + "; add one, or put a name that is a keyword in double quotes");
      case CLOSE, END, COMPARATOR ->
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

  private Condition term() {
    if (++terms > Limits.NAMES_PER_CONDITION) {
      throw Code.TOO_LARGE
          .refusal(
              "the query has more than the limit of %d names; split it", Limits.NAMES_PER_CONDITION)
          .at(token.position());
    }
    Token first = token;
    advance();
    if (token.kind() == Kind.COMPARATOR) {
      return comparison(first);
    }
    String function =
        first.kind() == Kind.WORD && token.kind() == Kind.OPEN
            ? first.text().toLowerCase(Locale.ROOT)
            : "";
    return switch (function) {
      case "only" -> new Condition.Only(name(argument(function)));
      case "group" -> new Condition.Fits(read(argument(function), TagPattern.InGroup::parse));
      default ->
          isWildcard(first)
              ? new Condition.Fits(read(first, TagPattern.Wildcard::parse))
              : new Condition.Has(name(first));
    };
  }

  private Condition comparison(Token key) {
    if (isWildcard(key)) {
      throw invalid(key, "a key cannot be a wildcard; name one key");
    }
    String normalized = read(key, TagName::keyOf);
    String symbol = token.text();
    advance();
    Token value = token;
    OrderedValue bound =
        OrderedValue.parse(value.isText() ? value.text() : "")
            .orElseThrow(
                () ->
                    invalid(
                        value,
                        "'%s' needs a number or a date such as 2031-01-31, not %s; put a name that holds it in double quotes"
                            .formatted(symbol, value.describe())));
    advance();
    TagPattern.Operator operator =
        Stream.of(TagPattern.Operator.values())
            .filter(each -> each.symbol().equals(symbol))
            .findFirst()
            .orElseThrow();
    return new Condition.Fits(new TagPattern.Comparison(normalized, operator, bound));
  }

  private Token argument(String function) {
    advance();
    Token argument = token;
    if (!argument.isText() || isWildcard(argument)) {
      throw invalid(argument, function + "() needs one name, not " + argument.describe());
    }
    advance();
    if (token.kind() != Kind.CLOSE) {
      throw invalid(
          token,
          "')' is missing before "
              + token.describe()
              + "; add it, or put a name with spaces in double quotes");
    }
    advance();
    return argument;
  }

  private TagRef name(Token name) {
    names.add(name);
    return read(name, TagRef::parse);
  }

  private static boolean isWildcard(Token word) {
    return word.kind() == Kind.WORD && word.text().contains("*");
  }

  private static <T> T read(Token text, Function<String, T> reader) {
    try {
      return reader.apply(text.text());
    } catch (Refusal malformed) {
      throw invalid(text, malformed.detail());
    }
  }

  private void advance() {
    token = lexer.next();
  }

  private static Refusal invalid(Token where, String detail) {
    return new Refusal(Code.INVALID_QUERY, detail).at(where.position());
  }
}
