package dev.tagyard.contract.model.reference;

import static dev.tagyard.contract.model.reference.ModelState.refuseIf;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When a tagging is active, whether it may be there, and what it pushes out of its group. */
record TaggingPlacement(ModelState model) {
  /** What a tagging's schedule is where its request is silent. */
  Schedule schedule(ScheduleRequest request, Tag tag, @Nullable Schedule existing) {
    Instant start =
        existing == null
            ? later(model.now, ZoneOffset.UTC, tag.defaults().activateAfter())
            : existing.startsAt();
    if (request.startsAt().value() != null) {
      start = request.startsAt().value();
    } else if (request.startsAt().given() || request.activateAfter().given()) {
      start = later(model.now, ZoneOffset.UTC, request.activateAfter().value());
    }
    Instant from = start != null && start.isAfter(model.now) ? start : model.now;
    ZoneOffset offset =
        from.equals(request.startsAt().value()) ? request.startOffset() : ZoneOffset.UTC;
    Instant end =
        existing == null ? later(from, offset, tag.defaults().activeFor()) : existing.endsAt();
    if (request.endsAt().value() != null) {
      end = request.endsAt().value();
    } else if (request.endsAt().given() || request.activeFor().given()) {
      end = later(from, offset, request.activeFor().value());
    }
    refuseIf(end != null && !end.isAfter(from), Code.INVALID_SCHEDULE);
    OnEnd onEnd = existing == null ? tag.defaults().onEnd() : existing.onEnd();
    return new Schedule(start, end, request.onEnd().or(onEnd, OnEnd.REMOVE));
  }

  /** The tagging with this key, unless it has ended. */
  Optional<Tagging> living(TaggingKey key) {
    return Optional.ofNullable(model.taggings.get(key))
        .filter(tagging -> tagging.status() != Status.ENDED);
  }

  /** Applies a tag, or changes nothing and refuses. */
  void place(TaggingKey key, Schedule schedule, JsonText metadata, Cause cause, Actor actor) {
    Optional<Tagging> living = living(key);
    boolean waits = schedule.startsAt() != null && schedule.startsAt().isAfter(model.now);
    var tagging =
        new Tagging(
            key,
            waits ? Status.PENDING : Status.ACTIVE,
            living.map(Tagging::appliedAt).orElse(model.now),
            schedule,
            metadata);
    if (living.isEmpty()) {
      requireAllowed(tagging);
      if (model.taggings.containsKey(key)) {
        model.rareCases.add(RareCase.ENDED_TAGGING_STARTED_AFRESH);
      } else {
        requireRoom(tagging, rivals(tagging));
      }
      put(EventType.TAGGING_APPLIED, tagging, cause, actor);
    } else if (living.get().equals(tagging)) {
      model.rareCases.add(RareCase.REPEAT_CHANGED_NOTHING);
    } else {
      put(EventType.TAGGING_UPDATED, tagging, cause, actor);
    }
  }

  /** Stores a tagging, with no question of whether it may be there. */
  void put(EventType type, Tagging tagging, Cause cause, Actor actor) {
    List<Tagging> rivals = rivals(tagging);
    noteRareCases(tagging, rivals, cause);
    model.remove(rivals, Cause.GROUP, actor);
    model.change(type, tagging, cause, actor);
  }

  /** Whether the entity has no other tag of this one's group. */
  boolean isGroupFree(TaggingKey key) {
    return rivals(new Tagging(key, Status.ACTIVE, model.now, Schedule.ALWAYS, JsonText.EMPTY))
        .isEmpty();
  }

  private void noteRareCases(Tagging tagging, List<Tagging> rivals, Cause cause) {
    Map.of(
            RareCase.GROUP_PUSHED_OUT_ANOTHER_TAGGERS,
            rivals.stream().anyMatch(rival -> !rival.tagger().equals(tagging.tagger())),
            RareCase.GROUP_PUSHED_OUT_SEVERAL,
            rivals.size() > 1,
            RareCase.GROUP_PUSHED_OUT_AT_A_START,
            !rivals.isEmpty() && cause == Cause.SCHEDULE,
            RareCase.GROUP_PUSHED_OUT_FOR_A_RULE,
            !rivals.isEmpty() && cause == Cause.RULE,
            RareCase.GROUP_SPARED_AN_INACTIVE_TAGGING,
            contested(tagging).size() > rivals.size())
        .forEach(
            (rareCase, reached) -> {
              if (reached) {
                model.rareCases.add(rareCase);
              }
            });
  }

  private void requireAllowed(Tagging tagging) {
    Tag tag = model.tag(tagging.tag());
    refuseIf(
        !ModelState.allows(model.policy.entityTypes(), tagging.entity()),
        Code.ENTITY_TYPE_NOT_ALLOWED);
    refuseIf(
        tag.kind() == TagKind.CUSTOM && model.policy.customTags() == CustomTags.NONE,
        Code.CUSTOM_TAGS_DISABLED);
    refuseIf(tag.archived(), Code.TAG_ARCHIVED);
    refuseIf(!ModelState.allows(tag.entityTypes(), tagging.entity()), Code.ENTITY_TYPE_NOT_ALLOWED);
  }

  void requireRoom(Tagging tagging, List<Tagging> rivals) {
    List<TagId> staying =
        model.on(tagging.entity(), other -> !rivals.contains(other)).stream()
            .map(Tagging::tag)
            .toList();
    refuseIf(staying.size() + 1 > model.policy.maxTaggingsPerEntity(), Code.LIMIT_EXCEEDED);
    refuseIf(
        !staying.contains(tagging.tag())
            && Set.copyOf(staying).size() + 1 > model.policy.maxTagsPerEntity(),
        Code.LIMIT_EXCEEDED);
  }

  List<Tagging> rivals(Tagging tagging) {
    return contested(tagging).stream().filter(Tagging::isActive).toList();
  }

  /** The taggings of the group's other tags, if this one is only now becoming active. */
  private List<Tagging> contested(Tagging tagging) {

    boolean wasActive = living(tagging.key()).filter(Tagging::isActive).isPresent();
    if (wasActive || !tagging.isActive()) {
      return List.of();
    }
    return model.on(
        tagging.entity(),
        other ->
            !other.tag().equals(tagging.tag())
                && model.exclude(model.tag(tagging.tag()), model.tag(other.tag())));
  }

  /** The model knows spans of whole months, and of hours. */
  private static @Nullable Instant later(Instant from, ZoneOffset offset, @Nullable Span span) {
    if (span == null) {
      return null;
    }
    return span.toString().startsWith("PT")
        ? from.plus(Duration.parse(span.toString()))
        : from.atOffset(offset).plus(Period.parse(span.toString())).toInstant();
  }
}
