package dev.tagyard.domain.schedule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.Internal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about a schedule. The start and the end each have two forms, an instant and a
 * span; a field given as null means "none", whatever the tag's default.
 *
 * @param startOffset the offset that {@code startsAt} was given in. Calendar units that count from
 *     that start count in it; all others count in UTC.
 */
public record ScheduleRequest(
    Field<Instant> startsAt,
    Field<Span> activateAfter,
    Field<Instant> endsAt,
    Field<Span> activeFor,
    Field<OnEnd> onEnd,
    ZoneOffset startOffset) {
  /** Sets no field. */
  public static final ScheduleRequest NONE =
      new ScheduleRequest(
          Field.absent(), Field.absent(), Field.absent(), Field.absent(), Field.absent());

  @Internal
  public ScheduleRequest {
    startsAt = startsAt.map(time -> Times.require("startsAt", time));
    endsAt = endsAt.map(time -> Times.require("endsAt", time));
  }

  /** A request whose start, if it has one, is given in UTC. */
  @Internal
  public ScheduleRequest(
      Field<Instant> startsAt,
      Field<Span> activateAfter,
      Field<Instant> endsAt,
      Field<Span> activeFor,
      Field<OnEnd> onEnd) {
    this(startsAt, activateAfter, endsAt, activeFor, onEnd, ZoneOffset.UTC);
  }

  public ScheduleRequest startsAt(@Nullable Instant time) {
    return new ScheduleRequest(Field.of(time), activateAfter, endsAt, activeFor, onEnd);
  }

  /** Sets the start, with the offset in which months and years count from it. */
  public ScheduleRequest startsAtOffset(OffsetDateTime time) {
    return new ScheduleRequest(
        Field.of(time.toInstant()), activateAfter, endsAt, activeFor, onEnd, time.getOffset());
  }

  public ScheduleRequest activateAfter(@Nullable Span span) {
    return new ScheduleRequest(startsAt, Field.of(span), endsAt, activeFor, onEnd, startOffset);
  }

  public ScheduleRequest endsAt(@Nullable Instant time) {
    return new ScheduleRequest(
        startsAt, activateAfter, Field.of(time), activeFor, onEnd, startOffset);
  }

  public ScheduleRequest activeFor(@Nullable Span span) {
    return new ScheduleRequest(startsAt, activateAfter, endsAt, Field.of(span), onEnd, startOffset);
  }

  public ScheduleRequest onEnd(@Nullable OnEnd action) {
    return new ScheduleRequest(
        startsAt, activateAfter, endsAt, activeFor, Field.of(action), startOffset);
  }

  /** The schedule of a new tagging: what is not given here falls back to the tag's defaults. */
  public Schedule start(ScheduleDefaults defaults, Instant now) {
    var filled =
        new ScheduleRequest(
            startsAt,
            givesStart() ? activateAfter : Field.of(defaults.activateAfter()),
            endsAt,
            givesEnd() ? activeFor : Field.of(defaults.activeFor()),
            onEnd.given() ? onEnd : Field.of(defaults.onEnd()),
            startOffset);
    return filled.amend(Schedule.ALWAYS, now);
  }

  /** The schedule of an existing tagging: only what is given here changes. */
  public Schedule amend(Schedule current, Instant now) {
    requireOneFormOfEach();
    Instant start =
        givesStart() ? resolve(startsAt, activateAfter, now, ZoneOffset.UTC) : current.startsAt();
    Instant from = start == null ? now : Times.later(start, now);
    ZoneOffset offset = from.equals(startsAt.value()) ? startOffset : ZoneOffset.UTC;
    Instant end = givesEnd() ? resolve(endsAt, activeFor, from, offset) : current.endsAt();
    return new Schedule(start, end, onEnd.or(current.onEnd(), OnEnd.REMOVE));
  }

  /** Refuses a request that gives both forms of the start, or of the end. */
  @Internal
  public void requireOneFormOfEach() {
    if (startsAt.value() != null && activateAfter.value() != null) {
      throw Code.INVALID_SCHEDULE.refusal(
          "startsAt and activateAfter both give the start; keep one");
    }
    if (endsAt.value() != null && activeFor.value() != null) {
      throw Code.INVALID_SCHEDULE.refusal("endsAt and activeFor both give the end; keep one");
    }
  }

  private boolean givesStart() {
    return startsAt.given() || activateAfter.given();
  }

  private boolean givesEnd() {
    return endsAt.given() || activeFor.given();
  }

  private static @Nullable Instant resolve(
      Field<Instant> instant, Field<Span> span, Instant from, ZoneOffset offset) {
    Span delay = span.value();
    return delay == null ? instant.value() : delay.after(from, offset);
  }
}
