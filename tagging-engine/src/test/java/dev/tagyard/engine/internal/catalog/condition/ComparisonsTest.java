package dev.tagyard.engine.internal.catalog.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.rule.Verdict;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule's verdict is CEL's, which a preview gives, whether or not it was worked out directly. */
class ComparisonsTest {
  private static final List<String> FIELDS =
      List.of("state.a", "state.b", "state.a.a", "state.missing");
  private static final List<String> OPERATORS = List.of("==", "!=", "<", "<=", ">", ">=");
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-0.0",
          "1",
          "1.0",
          "1.5",
          "-1",
          "9007199254740992",
          "9007199254740993",
          "true",
          "false",
          "\"x\"",
          "\"y\"",
          "null");
  private static final List<String> NESTED =
      List.of("{\"a\":1}", "{\"a\":null}", "{}", "[1]", "-1e-400");

  private final Random random = new Random(12);

  @Test
  void randomConditionsHaveCelsVerdictOnRandomStates() {
    Set<Verdict> seen = EnumSet.noneOf(Verdict.class);
    for (int i = 0; i < 300; i++) {
      String when = condition(random.nextInt(3));
      Function<JsonText, Verdict> rule = Conditions.compile(when);
      for (int j = 0; j < 8; j++) {
        JsonText state = JsonText.of("{\"a\":" + value() + ",\"b\":" + value() + "}");
        Verdict expected = Conditions.preview(when, state).verdict();
        assertThat(rule.apply(state)).as("%s on %s", when, state).isEqualTo(expected);
        seen.add(expected);
      }
    }
    assertThat(seen).contains(Verdict.TRUE, Verdict.FALSE, Verdict.TYPE_MISMATCH);
  }

  @ParameterizedTest
  @CsvSource({"1000, FALSE", "10000, COST_LIMIT"})
  void theLongestConditionHasCelsVerdictOnLongText(int length, Verdict expected) {
    String when = String.join("||", Collections.nCopies(315, "state.a==''"));
    JsonText state = JsonText.of("{\"a\":\"" + "x".repeat(length) + "\"}");

    assertThat(Conditions.compile(when).apply(state))
        .isEqualTo(Conditions.preview(when, state).verdict())
        .isEqualTo(expected);
  }

  private String condition(int depth) {
    if (depth == 0) {
      String literal = pick(SCALARS);
      return pick(FIELDS)
          + pick(literal.equals("null") ? OPERATORS.subList(0, 2) : OPERATORS)
          + literal;
    }
    return pick(List.of("(", "!("))
        + condition(depth - 1)
        + pick(List.of("&&", "||"))
        + condition(depth - 1)
        + ")";
  }

  private String value() {
    return pick(random.nextInt(5) == 0 ? NESTED : SCALARS);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
