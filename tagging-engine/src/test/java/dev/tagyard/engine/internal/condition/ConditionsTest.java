package dev.tagyard.engine.internal.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.rule.RulePreview;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
        "!has(state.missing)",
        "state.lines.exists(line, line.qty > 2)",
        "state.stage.matches('^w')",
        "state.stage in ['won', 'lost']"
      })
  void aConditionReadsTheStateAsJson(String when) {
    assertThat(Conditions.preview(when, DEAL)).isEqualTo(new RulePreview(true, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.missing > 1",
        "state.stage",
        "state.stage > 1",
        "1 / (state.count - 2) == 1"
      })
  void oneThatCannotBeEvaluatedIsFalseAndAPreviewSaysWhy(String when) {
    assertThat(Conditions.compile(when).test(DEAL)).isFalse();
    assertThat(Conditions.preview(when, DEAL).error()).isNotBlank();
  }

  @Test
  void aBadOneIsRefusedWithItsPosition() {
    Refusal refusal =
        catchThrowableOfType(Refusal.class, () -> Conditions.compile("true &&\n  amount > 1"));
    assertThat(refusal.code()).isEqualTo(Code.INVALID_RULE);
    assertThat(refusal.position()).hasValue(10);
  }

  @Test
  void oneThatIsTooLongOrNotATestIsRefused() {
    assertThatThrownBy(() -> Conditions.compile("true || ".repeat(600) + "true"))
        .hasMessageContaining("the limit is 4096");
    assertThatThrownBy(() -> Conditions.compile("1 + 1"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("bool");
  }

  @ParameterizedTest
  @ValueSource(strings = {".map(a, a + a)", ".map(a, [a, a])", ".map(a, {'x': a, 'y': a})"})
  void aValueThatKeepsDoublingIsStoppedLongBeforeMemoryRunsOut(String doubling) {
    assertThat(
            Conditions.preview("size([state.stage]" + doubling.repeat(28) + ") == 1 || true", DEAL))
        .isEqualTo(new RulePreview(false, CostMeter.SPENT));
  }

  @Test
  void nestedLoopsAreStopped() {
    JsonText state = JsonText.of("{\"n\":[" + "1,".repeat(999) + "1]}");
    assertThat(Conditions.preview("state.n.all(a, a == 1)", state).matches()).isTrue();
    assertThat(
            Conditions.preview("state.n.all(a, state.n.all(b, state.n.all(c, a == c)))", state)
                .error())
        .isNotBlank();
  }
}
