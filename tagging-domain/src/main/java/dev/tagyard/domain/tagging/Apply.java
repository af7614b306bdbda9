package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Span;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies tags to an entity. Applying one again, as the same tagger, changes only what is set here.
 * Each method returns a copy.
 */
public final class Apply implements Operation {
  private final List<TagSpelling> tags;
  private final @Nullable Tagger tagger;
  private final ScheduleRequest schedule;
  private final Field<JsonText> metadata;

  private Apply(
      List<TagSpelling> tags,
      @Nullable Tagger tagger,
      ScheduleRequest schedule,
      Field<JsonText> metadata) {
    tags = List.copyOf(tags);
    this.tags = tags;
    this.tagger = tagger;
    this.schedule = schedule;
    this.metadata = metadata;
  }

  /** Takes any spelling of each tag's name or alias, or its id. */
  public static Apply tags(String... tags) {
    return tags(List.of(tags));
  }

  /** Takes any spelling of each tag's name or alias, or its id. */
  public static Apply tags(Collection<String> tags) {
    return new Apply(TagSpelling.allOf(tags), null, ScheduleRequest.NONE, Field.absent());
  }

  /** For an imported row, whose tagger may be a rule. */
  @Internal
  public static Apply imported(List<TagSpelling> tags, @Nullable Tagger tagger) {
    return new Apply(tags, tagger, ScheduleRequest.NONE, Field.absent());
  }

  public Apply by(String taggerId) {
    return new Apply(tags, Tagger.of(taggerId).requireCaller(), schedule, metadata);
  }

  public Apply startsAt(Instant time) {
    return schedule(schedule.startsAt(time));
  }

  /** Months and years that count from this start count in its offset. */
  public Apply startsAt(OffsetDateTime time) {
    return schedule(schedule.startsAtOffset(time));
  }

  /** Takes a {@link Duration} or a {@link Period}. */
  public Apply activateAfter(TemporalAmount delay) {
    return schedule(schedule.activateAfter(Span.of(delay)));
  }

  public Apply endsAt(Instant time) {
    return schedule(schedule.endsAt(time));
  }

  /** Takes a {@link Duration} or a {@link Period}, from the start or from now if that is later. */
  public Apply activeFor(TemporalAmount span) {
    return schedule(schedule.activeFor(Span.of(span)));
  }

  public Apply onEnd(OnEnd action) {
    return schedule(schedule.onEnd(action));
  }

  /** Sets the whole schedule, which can also override a tag's default with "none". */
  public Apply schedule(ScheduleRequest request) {
    return new Apply(tags, tagger, request, metadata);
  }

  /** Null clears the metadata of an existing tagging. */
  public Apply metadata(@Nullable JsonText object) {
    return new Apply(tags, tagger, schedule, Field.of(object));
  }

  @Override
  public List<TagSpelling> tags() {
    return tags;
  }

  /** Null for whoever makes the call. */
  public @Nullable Tagger tagger() {
    return tagger;
  }

  public ScheduleRequest schedule() {
    return schedule;
  }

  public Field<JsonText> metadata() {
    return metadata;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Apply that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Apply" + values();
  }

  private List<?> values() {
    return Arrays.asList(tags, tagger, schedule, metadata);
  }
}
