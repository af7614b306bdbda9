package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that one command, or one scheduled instant, sets off on an entity. It goes in
 * rounds: each rule in turn looks at what the round before changed. A rule fires at most once, so
 * loops end.
 */
final class Firing {
  private final EntityDraft entity;
  private final Set<String> fired = new HashSet<>();

  Firing(EntityDraft entity) {
    this.entity = entity;
  }

  void run() {
    List<LiveRule> rules = entity.draft().stored().rules();
    for (List<Fact> facts = entity.takeUnseen();
        !facts.isEmpty() && !rules.isEmpty();
        facts = entity.takeUnseen()) {
      var round = new Round(facts);
      for (LiveRule rule : rules) {
        if (covers(rule)) {
          react(rule, round);
        }
      }
    }
  }

  /** Brings the entity in line with the rule that now has this name, or with there being none. */
  void reconcile(String qualifiedName, @Nullable TagId withdrawn) {
    Optional<LiveRule> current =
        entity.draft().stored().rules().stream()
            .filter(rule -> rule.qualifiedName().equals(qualifiedName) && covers(rule))
            .findFirst();
    Optional<String> mark = current.filter(rule -> rule.rule().on() == null).map(LiveRule::mark);
    entity
        .holdingRules()
        .removeIf(
            held ->
                held.startsWith(LiveRule.markPrefix(qualifiedName))
                    && !mark.equals(Optional.of(held)));
    if (withdrawn != null && current.filter(rule -> standsFor(rule, withdrawn)).isEmpty()) {
      withdraw(qualifiedName, withdrawn);
    }
    current.ifPresent(this::catchUp);
  }

  private void catchUp(LiveRule live) {
    Rule<TagId> rule = live.rule();
    if (rule.on() == null) {
      followCondition(live);
    } else if (rule.isImplication()
        && stands(live)
        && entity.taggingBy(live.tagger(), rule.action().tag()) == null) {
      fire(live);
    }
  }

  private void react(LiveRule live, Round round) {
    Trigger<TagId> trigger = live.rule().on();
    if (trigger == null) {
      if (round.changedState()) {
        followCondition(live);
      }
    } else if (round.changedState() || round.touches(trigger)) {
      if (!stands(live)) {
        revert(live);
      } else if (round.setsOff(trigger)) {
        fire(live);
      }
    }
  }

  private void followCondition(LiveRule live) {
    if (stands(live)) {
      if (entity.holdingRules().add(live.mark())) {
        fire(live);
      }
    } else if (!entity.holdingRules().isEmpty() && entity.holdingRules().remove(live.mark())) {
      revert(live);
    }
  }

  private boolean covers(LiveRule live) {
    return live.rule().entityTypes().allows(entity.ref().type());
  }

  /** Whether what the rule fires on is still so. */
  private boolean stands(LiveRule live) {
    Trigger<TagId> trigger = live.rule().on();
    JsonText state = entity.state();
    if (trigger == null && state == null) {
      return false;
    }
    if (trigger instanceof Trigger.OnTag<TagId> on
        && entity.has(on.tag()) != (on.effect() == Effect.GAINED)) {
      return false;
    }
    return live.condition().test(requireNonNullElse(state, JsonText.EMPTY));
  }

  private boolean standsFor(LiveRule live, TagId tag) {
    return live.rule().action() instanceof Action.ApplyTag<TagId> apply
        && apply.tag().equals(tag)
        && stands(live);
  }

  private void fire(LiveRule live) {
    if (!fired.add(live.qualifiedName())) {
      return;
    }
    Origin origin = originOf(live.qualifiedName());
    Tag tag = entity.draft().tag(live.rule().action().tag());
    if (live.rule().action() instanceof Action.ApplyTag<TagId> apply) {
      try {
        restart(tag, live.tagger(), apply.schedule(), origin);
      } catch (Refusal refusal) {
        entity.emit(
            origin.actor(),
            new Fact.RuleFailed(
                live.qualifiedName(),
                entity.ref(),
                TagBrief.of(tag),
                refusal.code(),
                refusal.detail()));
      }
    } else {
      entity.remove(entity.taggingsOf(List.of(tag.id())), origin);
    }
  }

  private void restart(Tag tag, Tagger tagger, ScheduleRequest request, Origin origin) {
    Instant now = entity.time();
    Tagging current = entity.taggingBy(tagger, tag.id());
    Schedule schedule = request.start(tag.defaults(), now);
    Instant appliedAt =
        current == null || current.status() == Status.ENDED ? now : current.appliedAt();
    var next =
        new Tagging(
            new TaggingKey(entity.ref(), tag.id(), tagger),
            schedule.statusAt(now),
            appliedAt,
            schedule,
            JsonText.EMPTY);
    Placement.place(entity, tag, current, next, origin);
  }

  private void revert(LiveRule live) {
    live.rule().withdraws().ifPresent(tag -> withdraw(live.qualifiedName(), tag));
  }

  private void withdraw(String qualifiedName, TagId tag) {
    entity.remove(
        entity.taggingsBy(Tagger.ofRule(qualifiedName), List.of(tag)).values(),
        originOf(qualifiedName));
  }

  private static Origin originOf(String qualifiedName) {
    return new Origin(new Actor(Actor.Type.RULE, qualifiedName), Cause.RULE);
  }
}
