package com.example.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlertTest {
  private static final Instant END = Instant.parse("2030-01-01T00:00:00Z");
  private static final Instant BEFORE = END.minusSeconds(1);

  private final Alert alert = Alert.of("open-source AND NOT sponsored", END);

  @Test
  void matchesAnySpellingOfItsTags() {
    assertThat(alert.matches(List.of("Open Source"), BEFORE)).isTrue();
    assertThat(alert.matches(List.of("Open Source", "SPONSORED"), BEFORE)).isFalse();
  }

  @Test
  void matchesNothingOnceItHasEnded() {
    assertThat(alert.matches(List.of("Open Source"), END)).isFalse();
  }

  @Test
  void aBadQueryIsRefused() {
    assertThatThrownBy(() -> Alert.of("java AND", END))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Code.INVALID_QUERY));
  }

  @Test
  void needsNoEngine() {
    assertThatThrownBy(() -> Class.forName("dev.tagyard.engine.Tagyard"))
        .isInstanceOf(ClassNotFoundException.class);
  }
}
