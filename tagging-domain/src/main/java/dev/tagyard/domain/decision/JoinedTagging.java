package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;

/** Joins two taggings into one, when a tagger had both tags of a merge on the same entity. */
final class JoinedTagging {
  private JoinedTagging() {}

  /** Expects both taggings to have the same key, and a status that is correct at {@code now}. */
  static Tagging of(Tagging source, Tagging target, JsonText metadata, Instant now) {
    Tagging first = startOf(source, now).isBefore(startOf(target, now)) ? source : target;
    Tagging last = endOf(source).isAfter(endOf(target)) ? source : target;
    Tagging second = first.equals(source) ? target : source;
    if (endOf(first).isBefore(startOf(second, now))) {
      Tagging kept = first.status() == Status.ENDED ? last : first;
      return new Tagging(target.key(), kept.status(), kept.appliedAt(), kept.schedule(), metadata);
    }
    var schedule =
        new Schedule(
            first.schedule().startsAt(), last.schedule().endsAt(), last.schedule().onEnd());
    Instant appliedAt =
        source.appliedAt().isBefore(target.appliedAt()) ? source.appliedAt() : target.appliedAt();
    return new Tagging(target.key(), schedule.statusAt(now), appliedAt, schedule, metadata);
  }

  /** A tagging with no start began when it was applied. An import may put that in the future. */
  private static Instant startOf(Tagging tagging, Instant now) {
    return requireNonNullElse(
        tagging.schedule().startsAt(),
        tagging.appliedAt().isBefore(now) ? tagging.appliedAt() : now);
  }

  private static Instant endOf(Tagging tagging) {
    return requireNonNullElse(tagging.schedule().endsAt(), Instant.MAX);
  }
}
