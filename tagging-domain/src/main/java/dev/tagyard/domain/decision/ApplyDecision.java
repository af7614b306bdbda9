package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides one request to apply tags to an entity. */
final class ApplyDecision {
  private final EntityDraft entity;
  private final Apply request;
  private final Origin origin;
  private final Tagger tagger;
  private final List<Tag> tags;

  /** Finds or creates the request's tags. */
  ApplyDecision(EntityDraft entity, Apply request, Origin origin) {
    request.schedule().requireOneFormOfEach();
    this.entity = entity;
    this.request = request;
    this.origin = origin;
    this.tagger = requireNonNullElseGet(request.tagger(), () -> Tagger.of(origin.actor().id()));
    if (origin.cause() != Cause.IMPORT) {
      tagger.requireCaller();
    }
    this.tags =
        TagMerger.redirect(
            entity,
            TagDecisions.findOrCreate(entity.draft(), request.tags(), origin.actor()),
            origin.actor());
    requireOneOfEachGroup(tags, entity.draft().stored().policy());
  }

  /** Refuses an apply that is wrong for any entity. Creates no tag. */
  static void requireValid(Draft draft, Apply request, Actor caller) {
    request.schedule().requireOneFormOfEach();
    Optional.ofNullable(request.tagger()).ifPresent(Tagger::requireCaller);
    Instant end = request.schedule().endsAt().value();
    if (end != null && !end.isAfter(draft.now())) {
      throw endHasPassed(end, draft.now());
    }
    int savepoint = draft.savepoint();
    requireOneOfEachGroup(
        TagDecisions.findOrCreate(draft, request.tags(), caller), draft.stored().policy());
    draft.rollBackTo(savepoint);
  }

  /** Removes the tagger's taggings of the tags that the request does not name. */
  void removeOthers() {
    Set<TagId> others = new HashSet<>(entity.tags());
    tags.forEach(tag -> others.remove(tag.id()));
    entity.remove(entity.taggingsBy(tagger, others).values(), origin);
  }

  /** Applies each tag, dating new taggings {@code appliedAt}. */
  Applied apply(Instant appliedAt) {
    Map<TagId, Tagging> existing = entity.taggingsBy(tagger, tags.stream().map(Tag::id).toList());
    int changed = 0;
    int unchanged = 0;
    for (Tag tag : tags) {
      Tagging current = existing.get(tag.id());
      Tagging next = next(tag, current, appliedAt);
      if (next.equals(current)) {
        unchanged++;
      } else if (tagger.isRule()) {
        requireRuleThatApplies(tag);
      } else {
        TaggingWriter.write(entity, tag, current, next, origin);
        changed++;
      }
    }
    return new Applied(changed, unchanged);
  }

  /** Only a rule tags in its name, so an import leaves that to it. Without it, the tag is lost. */
  private void requireRuleThatApplies(Tag tag) {
    if (entity.draft().stored().rules().stream()
        .noneMatch(rule -> rule.tagger().equals(tagger) && rule.applies(tag.id()))) {
      throw Code.INVALID_REQUEST.refusal(
          "tagger %s is reserved for a rule, and none of that name applies '%s' here; save the"
              + " rule, or give the row another tagger",
          Text.quote(tagger.id()), tag.name());
    }
  }

  private Tagging next(Tag tag, @Nullable Tagging current, Instant appliedAt) {
    Instant now = entity.time();
    if (current != null && current.status() != Status.ENDED) {
      return tagging(
          tag,
          current.appliedAt(),
          request.schedule().amend(current.schedule(), now),
          current.metadata());
    }
    Schedule schedule = request.schedule().start(tag.defaults(), now);
    return current != null && schedule.statusAt(now) == Status.ENDED
        ? tagging(tag, current.appliedAt(), schedule, current.metadata())
        : tagging(tag, appliedAt, schedule, JsonText.EMPTY);
  }

  private Tagging tagging(Tag tag, Instant appliedAt, Schedule schedule, JsonText metadata) {
    Status status = schedule.statusAt(entity.time());
    boolean isHistory = origin.cause() == Cause.IMPORT && schedule.onEnd() == OnEnd.KEEP;
    if (status == Status.ENDED && !isHistory) {
      throw endHasPassed(requireNonNull(schedule.endsAt()), entity.time());
    }
    return new Tagging(
        new TaggingKey(entity.ref(), tag.id(), tagger),
        status,
        appliedAt,
        schedule,
        request.metadata().or(metadata, JsonText.EMPTY));
  }

  private static Refusal endHasPassed(Instant end, Instant now) {
    return Code.INVALID_SCHEDULE.refusal(
        "the end %s is not after now, %s; give a later one", end, now);
  }

  private static void requireOneOfEachGroup(List<Tag> tags, TenantPolicy policy) {
    Map<Groups.Exclusion, Tag> seen = new HashMap<>();
    for (Tag tag : tags) {
      for (Groups.Exclusion exclusion : Groups.of(tag, policy)) {
        Tag other = seen.put(exclusion, tag);
        if (other != null) {
          throw Code.GROUP_CONFLICT.refusal(
              "'%s' and '%s' are both %s; apply one of them", other.name(), tag.name(), exclusion);
        }
      }
    }
  }
}
