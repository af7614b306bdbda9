package dev.tagyard.engine.event;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.schedule.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long events, and the records of finished jobs, are kept. */
public final class Retention {
  public static final Retention FOREVER = new Retention(null);
  public static final Retention DEFAULT = of(Duration.ofDays(400));

  private final @Nullable Duration span;

  private Retention(@Nullable Duration span) {
    this.span = span;
  }

  /** At least this long, which is a second or more. */
  public static Retention of(Duration span) {
    if (span.compareTo(Duration.ofSeconds(1)) < 0) {
      throw Code.INVALID_REQUEST.refusal(
          "retention cannot be %s; use PT1S or more, or forever", span);
    }
    return new Retention(span);
  }

  /** Reads {@code forever} or a duration. A refusal names {@code field}. */
  public static Retention parse(String field, String text) {
    return text.equals("forever")
        ? FOREVER
        : of(Duration.between(Instant.EPOCH, Span.parse(field, text).after(Instant.EPOCH)));
  }

  /** Empty if events are kept for ever. */
  public Optional<Duration> span() {
    return Optional.ofNullable(span);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Retention that && Objects.equals(span, that.span);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(span);
  }

  @Override
  public String toString() {
    return span == null ? "forever" : span.toString();
  }
}
