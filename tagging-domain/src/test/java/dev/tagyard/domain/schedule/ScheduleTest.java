package dev.tagyard.domain.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final Instant NOW = Instant.parse("2030-01-31T00:00:00Z");
  private static final ScheduleDefaults DELAYS =
      new ScheduleDefaults(Span.parse("P1D"), Span.parse("P1W"), OnEnd.KEEP);

  @ParameterizedTest
  @CsvSource({
    "PT90S,2030-01-31T00:01:30Z",
    "P2W,2030-02-14T00:00:00Z",
    "P1M,2030-02-28T00:00:00Z",
    "P1Y1DT0.0019S,2031-02-01T00:00:00.001Z"
  })
  void aSpanCountsCalendarUnitsInUtc(String span, Instant end) {
    assertThat(Span.parse(span).after(NOW)).isEqualTo(end);
  }

  @ParameterizedTest
  @ValueSource(strings = {"P", "PT", "P1DT", "-P1D", "P-1D", "7d", "P999999999W", "P9000Y"})
  void aSpanThatIsMalformedOrTooLongIsRefused(String span) {
    assertThatThrownBy(() -> Span.parse(span).after(NOW))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(span);
  }

  @ParameterizedTest
  @CsvSource({
    "2022-05-01,2022-05-01T00:00:00Z",
    "2022-05-01t02:00:00.1239999999+02:00,2022-05-01T00:00:00.123Z"
  })
  void aTimeIsTruncatedToMillisecondsInUtc(String text, Instant time) {
    assertThat(Times.parse("endsAt", text)).isEqualTo(time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2022-05-01T00:00:00",
        "2022-02-30",
        "1969-12-31",
        "9999-12-31T23:59:59-01:00",
        "1651363200"
      })
  void aTimeThatIsMalformedOrOutOfRangeIsRefusedByItsField(String text) {
    assertThatThrownBy(() -> Times.parse("endsAt", text))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("endsAt");
  }

  @Test
  void aNewTaggingBorrowsWhatItDoesNotGiveAndNullMeansNone() {
    assertThat(ScheduleRequest.NONE.start(DELAYS, NOW))
        .isEqualTo(new Schedule(days(1), days(8), OnEnd.KEEP));
    assertThat(ScheduleRequest.NONE.startsAt(null).start(DELAYS, NOW))
        .isEqualTo(new Schedule(null, days(7), OnEnd.KEEP));
    assertThat(ScheduleRequest.NONE.activeFor(null).onEnd(null).start(DELAYS, NOW))
        .isEqualTo(new Schedule(days(1), null, OnEnd.REMOVE));
  }

  @Test
  void aSpanRunsFromNowIfTheStartHasPassed() {
    assertThat(ScheduleRequest.NONE.startsAt(days(-5)).start(DELAYS, NOW).endsAt())
        .isEqualTo(days(7));
  }

  @Test
  void bothFormsOfOneEndOrAnEndAtTheStartAreRefused() {
    assertThatThrownBy(
            () ->
                ScheduleRequest.NONE
                    .endsAt(days(2))
                    .activeFor(Span.parse("P1D"))
                    .start(DELAYS, NOW))
        .hasMessageContaining("keep one");
    assertThatThrownBy(() -> ScheduleRequest.NONE.endsAt(days(1)).start(DELAYS, NOW))
        .hasMessageContaining("is not after the start");
  }

  @Test
  void theStartIsInclusiveAndTheEndExclusive() {
    var schedule = new Schedule(days(1), days(2), OnEnd.KEEP);
    assertThat(
            Stream.of(days(1).minusMillis(1), days(1), days(2).minusMillis(1), days(2))
                .map(schedule::statusAt))
        .containsExactly(Status.PENDING, Status.ACTIVE, Status.ACTIVE, Status.ENDED);
  }

  private static Instant days(int count) {
    return NOW.plus(Duration.ofDays(count));
  }
}
