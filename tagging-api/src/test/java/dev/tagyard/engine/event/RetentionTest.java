package dev.tagyard.engine.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
  @Test
  void readsADurationOrForever() {
    assertThat(Retention.parse("retention", "P400D")).isEqualTo(Retention.DEFAULT);
    assertThat(Retention.parse("retention", "forever").span()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "never", "PT0S", "-P1D"})
  void refusesAnythingElseByName(String text) {
    assertThatThrownBy(() -> Retention.parse("retention", text))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("retention");
  }
}
