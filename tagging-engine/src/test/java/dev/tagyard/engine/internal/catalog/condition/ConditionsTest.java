package dev.tagyard.engine.internal.catalog.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.rule.RulePreview;
import dev.tagyard.domain.rule.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionsTest {
  private static final JsonText DEAL =
      JsonText.of(
          "{\"amount\":50000.5,\"count\":2,\"stage\":\"won\",\"owner\":null,\"lines\":[{\"qty\":1},{\"qty\":3}]}");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.amount >= 50000 && state.stage != 'lost'",
        "state.count == 2.0",
        "state.count < 2.5",
        "state.owner == null",
        "state.owner != 'ann' && state.owner in [null] && has(state.owner)",
        "!has(state.missing)",
        "state.lines.exists(line, line.qty > 2)",
        "state.stage.matches('^w')",
        "state.stage in ['won', 'lost']"
      })
  void aConditionReadsTheStateAsJson(String when) {
    assertThat(Conditions.preview(when, DEAL)).isEqualTo(new RulePreview(Verdict.TRUE, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.n * 1.2 == 600",
        "1.2 * state.n > 100.0",
        "state.n + 0.5 == 500.5 && 0.5 - state.n == -499.5",
        "state.n * 2 * 1.5 == 1500.0",
        "state.n / 200 == 2.5 && 7 / 2 == 3.5 && 7u / 2u == 3.5",
        "state.n / 2 == 250",
        "int(state.n / 200) == 2 && int(-7 / 2) == -3",
        "state.n % 7 == 3 && 7.5 % 2 == 1.5 && state.n / 2 % 100 == 50",
        "state.n + 9007199254740493 - 9007199254740992 == 1",
        "double(state.n) * 1.2 == 600.0 && -state.n < 0",
        "[1, 2][state.n / 500] == 2",
        "string(state.n) + 'x' == '500x'",
        "timestamp('2030-01-02T00:00:00Z') - duration('24h') < timestamp('2030-01-01T00:00:01Z')"
      })
  void arithmeticIsTheSameHoweverAWholeNumberIsWritten(String when) {
    for (String number : List.of("500", "500.0", "5E+2")) {
      assertThat(Conditions.preview(when, JsonText.of("{\"n\":" + number + "}")))
          .as(number)
          .isEqualTo(new RulePreview(Verdict.TRUE, null));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.missing > 1",
        "state['missing'] > 1",
        "state.lines[2].qty > 1",
        "state.owner",
        "!state.owner",
        "state.owner > 1",
        "2 * state.owner > 1",
        "state.owner.name == 'ann'",
        "state.owner.startsWith('a')",
        "size(state.owner) > 0",
        "'a' in state.owner",
        "state.owner.exists(x, x > 1)",
        "state.owner && state.count == 2",
        "state.owner ? true : false",
        "state.owner > 1 || state.missing > 1",
        "state.lines.exists(line, line.missing > 1)",
        "state.lines.all(line, line.qty > state.owner)",
        "state.lines.filter(line, line.missing > 1) == []"
      })
  void oneThatNeedsAMissingOrNullFieldIsFalseAndAPreviewSaysWhy(String when) {
    assertThat(Conditions.compile(when).apply(DEAL)).isEqualTo(Verdict.FALSE);
    assertThat(Conditions.preview(when, DEAL).error()).isNotBlank();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "state.stage; TYPE_MISMATCH",
        "state.stage > 1; TYPE_MISMATCH",
        "state.stage * 1.2 > 1; TYPE_MISMATCH",
        "state.stage.name == 1; TYPE_MISMATCH",
        "state.stage && true; TYPE_MISMATCH",
        "state.count.exists(x, x > 1); TYPE_MISMATCH",
        "state.owner == null && state.stage > 1; TYPE_MISMATCH",
        "1 / (state.count - 2) == 1; INVALID_VALUE",
        "state.amount / 0.0 > 1; INVALID_VALUE",
        "state.amount % 0 > 1; INVALID_VALUE",
        "state.count * 9223372036854775807 > 1; INVALID_VALUE",
        "int(state.stage) > 1; INVALID_VALUE"
      })
  void anyOtherFailureHasItsKind(String when, Verdict kind) {
    assertThat(Conditions.compile(when).apply(DEAL)).isEqualTo(kind);
    assertThat(Conditions.preview(when, DEAL).verdict()).isEqualTo(kind);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.missing > 1 || state.stage > 1",
        "state.stage > 1 || state.missing > 1",
        "state.owner > 1 || state.stage",
        "[state.owner, state.stage, state.owner].exists(x, x > 1)"
      })
  void aMissingFieldDoesNotHideAFailure(String when) {
    assertThat(Conditions.compile(when).apply(DEAL).isFailure()).isTrue();
  }

  @Test
  void aBadOneIsRefusedWithItsPosition() {
    Refusal refusal =
        catchThrowableOfType(Refusal.class, () -> Conditions.compile("true &&\n  amount > 1"));
    assertThat(refusal.code()).isEqualTo(Code.INVALID_RULE);
    assertThat(refusal.position()).hasValue(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.stage.matches('(w')", "false && matches(state.stage, 'a(?=b)')"})
  void aMalformedPatternIsRefusedWithItsPosition(String when) {
    Refusal refusal = catchThrowableOfType(Refusal.class, () -> Conditions.compile(when));

    assertThat(refusal.detail()).startsWith("when has a bad regular expression: error parsing");
    assertThat(refusal.position()).hasValue(when.indexOf('\''));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a?){400}b", "((a{1000}){1000}){1000}"})
  void aPatternThatIsTooLargeEverToRunIsRefused(String pattern) {
    assertThatThrownBy(() -> Conditions.compile("state.stage.matches('" + pattern + "')"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("a bad regular expression");
  }

  @Test
  void oneThatIsTooLongOrNotATestIsRefused() {
    assertThatThrownBy(() -> Conditions.compile("true || ".repeat(600) + "true"))
        .hasMessageContaining("the limit is 4096");
    assertThatThrownBy(() -> Conditions.compile("1 + 1"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("bool");
    assertThatThrownBy(() -> Conditions.compile("state.amount * 1.2"))
        .hasMessageContaining("never true or false");
  }

  @ParameterizedTest
  @ValueSource(strings = {".map(a, a + a)", ".map(a, [a, a])", ".map(a, {'x': a, 'y': a})"})
  void aValueThatKeepsDoublingIsStoppedLongBeforeMemoryRunsOut(String doubling) {
    assertThat(
            Conditions.preview("size([state.stage]" + doubling.repeat(28) + ") == 1 || true", DEAL))
        .isEqualTo(new RulePreview(Verdict.COST_LIMIT, CostMeter.LIMIT_MESSAGE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a'.matches('((a{1000}){1000}){1000}' + '')",
        "'a'.matches('((a{1,999}){999,}){0,999}' + '')",
        "'a'.matches(r'a{1000}\\Q\\E{1000}\\Q\\E{1000}' + '')",
        "'a'.matches(state.brackets)",
        "'a'.matches('(?i)\u1C80' + '')",
        "'a'.matches(r'(?si:[a-\\x{2000}])' + '')",
        "state.n.exists(a, state.x || state.y || 1 / 0 == 1)",
        "matches(state.text, '(a?){400}b' + '')",
        "(state.text + state.text).contains(state.text + 'b')",
        "state.n.all(a, state.nested == state.nested)"
      })
  void aCostlyCallIsStoppedBeforeItRuns(String when) {
    String numbers = "[" + "1,".repeat(999) + "1]";
    JsonText state =
        JsonText.of(
            "{\"text\":\"%s\",\"brackets\":\"%s\",\"n\":%s,\"nested\":[%s]}"
                .formatted(
                    "a".repeat(16_000),
                    "(".repeat(5_000) + "a" + ")*".repeat(5_000),
                    numbers,
                    numbers));

    assertThat(Conditions.preview(when, state))
        .isEqualTo(new RulePreview(Verdict.COST_LIMIT, CostMeter.LIMIT_MESSAGE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size(state.lines.filter(line, line.qty > 0)) == 500",
        "state.lines.map(line, line.note).all(note, note.contains('winter'))",
        "state.lines.all(line, line.qty <= size(state.lines) && state.lines[0].qty == 1)",
        "state.lines.all(line, line.note.matches('(?i)WINTER|summer'))",
        "state.lines.exists(line, line.missing > 0) || true",
        "'\u6771\u4EAC'.matches(r'(?i)^[a-z\\x{4E00}-\\x{9FFF}]+$')",
        "'ann@crm.example'.matches(r'^[a-z]{1,64}@([a-z]{1,20}\\.){1,8}[a-z]{2,63}$')"
      })
  void ordinaryWorkOnALargeStateIsWithinTheBudget(String when) {
    String line = "{\"qty\":1,\"note\":\"a set of winter tyres, fitted and balanced\"}";
    JsonText state = JsonText.of("{\"lines\":[" + (line + ",").repeat(499) + line + "]}");

    assertThat(Conditions.preview(when, state)).isEqualTo(new RulePreview(Verdict.TRUE, null));
  }

  @Test
  void oneWhoseTypeKeepsDoublingIsRefusedBeforeItIsChecked() {
    String when = "size([1]" + ".map(a, {a: a})".repeat(40) + ") == 1";

    Refusal refusal = catchThrowableOfType(Refusal.class, () -> Conditions.compile(when));

    assertThat(refusal.code()).isEqualTo(Code.INVALID_RULE);
    assertThat(refusal.position()).hasValue(when.indexOf("a: a"));
  }

  @Test
  void nestedLoopsAreStopped() {
    JsonText state = JsonText.of("{\"n\":[" + "1,".repeat(999) + "1]}");
    assertThat(Conditions.preview("state.n.all(a, a == 1)", state).matches()).isTrue();
    assertThat(
            Conditions.preview("state.n.all(a, state.n.all(b, state.n.all(c, a == c)))", state)
                .verdict())
        .isEqualTo(Verdict.COST_LIMIT);
  }
}
