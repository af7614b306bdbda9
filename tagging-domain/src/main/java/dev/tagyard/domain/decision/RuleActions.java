package dev.tagyard.domain.decision;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Performs rules' actions on an entity and records each outcome. {@link RuleRunner} decides when.
 */
record RuleActions(EntityDraft entity) {
  /** Removes the rule's tag, or applies it with a schedule that counts from now. */
  void perform(LiveRule live) {
    perform(live, UnaryOperator.identity());
  }

  /** Puts back a tagging that a group displaced: active at once, and until its old end. */
  void restore(LiveRule live, @Nullable Instant endsAt) {
    perform(live, fresh -> new Schedule(null, endsAt, fresh.onEnd()));
  }

  void withdraw(String qualifiedName, TagId tag) {
    entity.remove(
        entity.taggingsBy(Tagger.ofRule(qualifiedName), List.of(tag)).values(),
        originOf(qualifiedName));
  }

  void reportFailure(LiveRule live, Enum<?> code, String detail) {
    entity.emit(
        originOf(live.qualifiedName()).actor(),
        new Fact.RuleFailed(
            live.qualifiedName(), entity.ref(), TagBrief.of(tagOf(live)), code, detail));
  }

  Tag tagOf(LiveRule live) {
    return entity.draft().tag(live.rule().action().tag());
  }

  private void perform(LiveRule live, UnaryOperator<Schedule> adjust) {
    Tag tag = tagOf(live);
    try {
      if (live.rule().action() instanceof Action.ApplyTag<TagId> apply) {
        applyTag(live, tag, adjust.apply(apply.schedule().start(tag.defaults(), entity.time())));
      } else {
        entity.removeAll(List.of(tag.id()), originOf(live.qualifiedName()));
      }
      entity.marks().done(live);
    } catch (Refusal refusal) {
      entity.marks().refused(live);
      reportFailure(live, refusal.code(), refusal.detail());
    }
  }

  private void applyTag(LiveRule live, Tag tag, Schedule schedule) {
    Instant now = entity.time();
    Tagging current = entity.taggingBy(live.tagger(), tag.id());
    Instant appliedAt =
        current == null || current.status() == Status.ENDED ? now : current.appliedAt();
    var next =
        new Tagging(
            new TaggingKey(entity.ref(), tag.id(), live.tagger()),
            schedule.statusAt(now),
            appliedAt,
            schedule,
            JsonText.EMPTY);
    TaggingWriter.write(entity, tag, current, next, originOf(live.qualifiedName()));
  }

  private static Origin originOf(String qualifiedName) {
    return new Origin(new Actor(Actor.Type.RULE, qualifiedName), Cause.RULE);
  }
}
