package dev.tagyard.engine.internal.files.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.file.Column;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeReaderTest {
  private static Instant read(@Nullable String format, String cell) {
    return new TimeReader(ZoneId.of("Europe/Berlin"), Optional.ofNullable(format), Reading.NOW)
        .read(Column.APPLIED_AT, cell)
        .toInstant();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          | 2019-03-04T10:11:12.3456Z       | 2019-03-04T10:11:12.345Z
          | 2019-03-04t10:11:12-05:30       | 2019-03-04T15:41:12Z
          | 2019-03-04 10:11:12.5+00        | 2019-03-04T10:11:12.500Z
          | 2019-03-04 10:11:12 UTC         | 2019-03-04T10:11:12Z
          | 2019-03-04 10:11:12             | 2019-03-04T09:11:12Z
          | 2019/7/4 10:11                  | 2019-07-04T08:11:00Z
          | 2019-03-04                      | 2019-03-03T23:00:00Z
          | 1551694272                      | 2019-03-04T10:11:12Z
          | 1551694272.25                   | 2019-03-04T10:11:12.250Z
          | 1551694272250                   | 2019-03-04T10:11:12.250Z
          | 13.03.2019                      | 2019-03-12T23:00:00Z
          | 3/13/2019 12:05 AM              | 2019-03-12T23:05:00Z
          | 03/03/2019 1:05 pm              | 2019-03-03T12:05:00Z
          | 04-Mar-2019                     | 2019-03-03T23:00:00Z
          | March 4th, 2019                 | 2019-03-03T23:00:00Z
          | Mon, 04 Mar 2019 10:11:12 GMT   | 2019-03-04T10:11:12Z
          dd/MM/yyyy       | 03/04/2022           | 2022-04-02T22:00:00Z
          MM/dd/yyyy       | 3/4/2022 10:11       | 2022-03-04T09:11:00Z
          dd/MM/yy HH.mm X | 03/04/22 10.11 Z     | 2022-04-03T10:11:00Z
          dd/MM/yyyy       | 2022-04-03T10:11:12Z | 2022-04-03T10:11:12Z
          yyyyMMdd         | 20220304             | 2022-03-03T23:00:00Z
          epoch-seconds    | 86400                | 1970-01-02T00:00:00Z
          epoch-millis     | 86400250             | 1970-01-02T00:00:00.250Z
          epoch-micros     | 1551694272250999     | 2019-03-04T10:11:12.250Z
          dd/MM/yy         | 13/04/98             | 1998-04-12T22:00:00Z
          dd/MM/yy         | 13/04/98 10:11       | 1998-04-13T08:11:00Z
          dd/MM/yy         | 16/06/26             | 2026-06-15T22:00:00Z
          | 2026-06-16T12:00:00Z            | 2026-06-16T12:00:00Z
          """)
  void aTimeWithOneReadingIsRead(@Nullable String format, String cell, Instant expected) {
    assertThat(read(format, cell)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          | 03/04/2022       | could be 2022-04-03 or 2022-03-04; give a date-format such as dd/MM/yyyy or MM/dd/yyyy
          | 13/04/22         | give its date-format
          | 20220304         | give a date-format such as yyyyMMdd
          | 44624.5          | a spreadsheet's day number
          | 2022-02-30       | is not on the calendar
          | 2022-02-03 25:00 | is not on the calendar
          | 2022-02-03 10:00 EST | give its date-format
          | 2022-03-27 02:30 | is skipped in Europe/Berlin
          | 2022-10-30 02:30 | comes twice in Europe/Berlin
          | 1969-12-30       | is out of range
          | 1551694272250999 | give a date-format such as epoch-micros
          | 2026-06-16T12:00:01Z | more than a day ahead
          dd/MM/yy   | 13/04/2098 | more than a day ahead
          epoch-seconds | 999999999999999999 | is out of range
          MM/dd/yyyy | 13/04/2022 | is not on the calendar
          MM/dd/yyyy | 13.04.2022 | does not fit the date-format 'MM/dd/yyyy'
          """)
  void anyOtherIsRefusedWithItsCause(@Nullable String format, String cell, String cause) {
    assertThatThrownBy(() -> read(format, cell))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("applied_at ")
        .hasMessageContaining(cause);
  }

  @Test
  void onlyATimeOfApplyingIsKeptFromTheFuture() {
    var times = new TimeReader(ZoneId.of("UTC"), Optional.of("dd/MM/yy"), Reading.NOW);

    assertThat(times.read(Column.ENDS_AT, "13/04/98").getYear()).isEqualTo(2098);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"DD/MM/YYYY", "dd/mm/yyyy", "dd/MM/yyyy hh:mm", "%d/%m/%Y", "MM/yyyy", "{", ""})
  void aFormatThatWouldMisreadIsRefused(String format) {
    assertThatThrownBy(() -> read(format, "2022-01-01"))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("date-format ");
  }
}
