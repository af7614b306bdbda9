package dev.tagyard.engine.internal.catalog.condition;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelSourceLocation;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.tagyard.api.json.Json;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.rule.Verdict;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compiles and evaluates conditions. The first use loads CEL, so keep it off an event loop. */
public final class Conditions {
  private static final int MAX_BYTES = 4_096;
  private static final int MAX_ITERATIONS = 10_000;

  private static final int CACHED_SOURCE_CHARS = 250_000;

  private static final Cel CEL =
      Arithmetic.addTo(CelFactory.standardCelBuilder())
          .setOptions(
              CelOptions.current()
                  .enableHeterogeneousNumericComparisons(true)
                  .comprehensionMaxIterations(MAX_ITERATIONS)
                  .maxRegexProgramSize(RegexCost.MAX_PROGRAM)
                  .build())
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addVar(StateValues.VARIABLE, MapType.create(SimpleType.STRING, SimpleType.DYN))
          .setResultType(SimpleType.BOOL)
          .build();

  private static final Cache<String, Compiled> COMPILED =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_SOURCE_CHARS)
          .<String, Compiled>weigher((source, compiled) -> source.length())
          .build();

  private static final Compiled PATTERN_TRIAL = compileUncached("''.matches(state.pattern)");

  private Conditions() {}

  /** Refuses a bad condition, with its position. */
  public static Function<JsonText, Verdict> compile(String source) {
    Compiled compiled = COMPILED.get(source, Conditions::compileUncached);
    return compiled::verdictOn;
  }

  /** Refuses a bad condition, as saving it would. */
  public static RulePreview preview(String source, JsonText state) {
    return compileUncached(source).evaluate(state);
  }

  private static Compiled compileUncached(String source) {
    Text.requireProse("when", Text.requireAtMost("when", source, MAX_BYTES, Code.INVALID_RULE));
    try {
      CelAbstractSyntaxTree parsed = CEL.parse(source).getAst();
      requireLiteralKeys(parsed);
      CelAbstractSyntaxTree checked = CEL.check(parsed).getAst();
      requireValidPatterns(checked);
      requireBoolean(checked);
      CelNavigableExpr root = CelNavigableAst.fromAst(checked).getRoot();
      return new Compiled(
          CEL.createProgram(checked),
          new CostTable(root),
          new MissingFields(root),
          new Comparisons(root.expr()));
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().get(0);
      throw Code.INVALID_RULE
          .refusal("when is not a valid condition: %s", issue.getMessage())
          .at(position(source, issue.getSourceLocation()))
          .causedBy(e);
    } catch (CelEvaluationException e) {
      throw Code.INVALID_RULE
          .refusal("when is not a valid condition: %s", String.valueOf(e.getMessage()))
          .causedBy(e);
    }
  }

  /**
   * The type of {@code {a: a}} is twice that of {@code a}, and checking a chain of them never ends.
   */
  private static void requireLiteralKeys(CelAbstractSyntaxTree parsed) {
    CelNavigableAst.fromAst(parsed)
        .getRoot()
        .allNodes()
        .flatMap(part -> part.expr().mapOrDefault().entries().stream())
        .map(CelExpr.CelMap.Entry::key)
        .filter(key -> key.getKind() != CelExpr.ExprKind.Kind.CONSTANT)
        .findFirst()
        .ifPresent(
            key -> {
              throw Code.INVALID_RULE
                  .refusal("when has a map whose key is computed; write each key as a literal")
                  .at(parsed.getSource().getPositionsMap().getOrDefault(key.id(), 0));
            });
  }

  /** CEL compiles a pattern only when it runs, so a mistyped one would fail for ever. */
  private static void requireValidPatterns(CelAbstractSyntaxTree checked) {
    CelNavigableAst.fromAst(checked)
        .getRoot()
        .allNodes()
        .map(part -> part.expr().callOrDefault())
        .filter(call -> call.function().equals("matches"))
        .map(call -> call.args().get(call.args().size() - 1))
        .filter(pattern -> pattern.constantOrDefault().getKind() == CelConstant.Kind.STRING_VALUE)
        .forEach(
            pattern -> {
              String text = pattern.constant().stringValue();
              JsonText state = JsonText.of(Json.newObject().put("pattern", text).toString());
              String error = PATTERN_TRIAL.evaluate(state).error();
              if (error != null) {
                throw Code.INVALID_RULE
                    .refusal(
                        "when has a bad regular expression: %s",
                        error.substring(error.indexOf(": ") + 1).strip())
                    .at(checked.getSource().getPositionsMap().getOrDefault(pattern.id(), 0));
              }
            });
  }

  /** The type checker lets this through, since the type of arithmetic on the state is dynamic. */
  private static void requireBoolean(CelAbstractSyntaxTree checked) {
    if (Arithmetic.OPERATORS.contains(checked.getExpr().callOrDefault().function())) {
      throw Code.INVALID_RULE
          .refusal("when is arithmetic, and never true or false; compare it with something")
          .at(checked.getSource().getPositionsMap().getOrDefault(checked.getExpr().id(), 0));
    }
  }

  private static int position(String source, CelSourceLocation location) {
    int earlierLines =
        Stream.of(source.split("\n", -1))
            .limit(Math.max(0, location.getLine() - 1))
            .mapToInt(line -> line.codePointCount(0, line.length()) + 1)
            .sum();
    return earlierLines + Math.max(0, location.getColumn());
  }

  private record Compiled(
      CelRuntime.Program program,
      CostTable costs,
      MissingFields missingFields,
      Comparisons comparisons) {
    Verdict verdictOn(JsonText state) {
      Verdict direct = comparisons.verdictOn(StateValues.of(state));
      return direct != null ? direct : evaluate(state).verdict();
    }

    RulePreview evaluate(JsonText state) {
      var meter = new CostMeter(costs);
      MissingFields.Watch watch = missingFields.watch();
      try {
        Object result =
            program.trace(
                StateValues.of(state),
                (part, value) -> {
                  meter.callback(part, value);
                  watch.see(part, value);
                });
        return result instanceof Boolean matches
            ? new RulePreview(matches ? Verdict.TRUE : Verdict.FALSE, null)
            : new RulePreview(Verdict.TYPE_MISMATCH, "the result is not true or false");
      } catch (CostMeter.LimitExceeded e) {
        return new RulePreview(Verdict.COST_LIMIT, e.getMessage());
      } catch (CelEvaluationException e) {
        Verdict verdict = verdictOn(e);
        return verdict == Verdict.FALSE && watch.verdict().isFailure()
            ? new RulePreview(watch.verdict(), watch.verdict().description())
            : new RulePreview(verdict, e.getMessage());
      }
    }

    private static Verdict verdictOn(CelEvaluationException failure) {
      return switch (failure.getErrorCode()) {
        case ATTRIBUTE_NOT_FOUND, INDEX_OUT_OF_BOUNDS -> Verdict.FALSE;
        case ITERATION_BUDGET_EXCEEDED -> Verdict.COST_LIMIT;
        case OVERLOAD_NOT_FOUND, INVALID_ARGUMENT -> Verdict.TYPE_MISMATCH;
        default -> Verdict.INVALID_VALUE;
      };
    }
  }
}
