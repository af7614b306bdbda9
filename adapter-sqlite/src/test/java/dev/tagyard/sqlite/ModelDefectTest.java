package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.contract.fault.Defect;
import dev.tagyard.contract.model.ModelContract;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The model's histories find a defect that none of them was written for. */
class ModelDefectTest {
  @ParameterizedTest
  @EnumSource(names = {"FORGETS_ALIASES", "SORTS_BY_UTF_16"})
  void aHistoryFailsAndSaysHowOnAStoreThat(Defect defect) {
    ModelContract contract = () -> defect.in(new SqliteFactory());

    assertThatThrownBy(contract::agreesWithTheModelWithNoIndex)
        .isInstanceOf(AssertionError.class)
        .hasMessageMatching("(?s)seed \\d+ fails at step \\d+: .*The history:\\R1\\. node 1: .*");
  }
}
