package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What rules make of one command, or one instant, on one entity. They take turns by name, the
 * system's first, and then again for as long as one of them has changed the entity's tags.
 */
final class RuleRun {
  private final ModelState model;
  private final EntityRef entity;
  private final List<String> fired = new ArrayList<>();
  private final Set<String> givenBack = new HashSet<>();
  private final Set<String> complained = new HashSet<>();
  private boolean retagged;
  private boolean followsUndo;
  private Optional<Set<String>> changedFields = Optional.empty();

  RuleRun(ModelState model, EntityRef entity) {
    this.model = model;
    this.entity = entity;
  }

  /** An undo sets off only implications, and rules that ask for its cause. */
  static RuleRun afterUndo(ModelState model, EntityRef entity) {
    var run = new RuleRun(model, entity);
    run.followsUndo = true;
    return run;
  }

  void stateChanged(Set<String> fields) {
    changedFields = Optional.of(fields);
  }

  /** The state was written as it was. */
  void stateRepeated() {
    model.allRules().forEach(this::tryAgain);
  }

  void run() {
    boolean stateChanged = changedFields.isPresent();
    while (!model.turns.isEmpty() || changedFields.isPresent() || model.stirred.remove(entity)) {
      List<ModelState.Turn> news = List.copyOf(model.turns);
      model.turns.clear();
      model.stirred.remove(entity);
      retagged = model.retagged.remove(entity);
      model.allRules().forEach((name, rule) -> consider(name, rule, news));
      changedFields = Optional.empty();
      if (!model.stirred.contains(entity)) {
        followSegments(stateChanged);
        stateChanged = false;
      }
      if (!model.stirred.contains(entity)) {
        giveBack();
      }
    }
  }

  /** Tags were moved, renamed or regrouped, or the policy changed. */
  void catalogChanged() {
    int events = model.events.size();
    model
        .allRules()
        .forEach(
            (name, rule) -> {
              if (RuleQueries.isSegment(rule)) {
                complained.add(name);
              } else if (rule.matches() != null
                  && ModelState.allows(rule.entityTypes(), entity)
                  && isFalse(name, rule)) {
                model.release(holding(name));
                withdraw(name, rule);
              }
            });
    followSegments(false);
    if (model.events.size() > events) {
      model.rareCases.add(RareCase.SEGMENT_FOLLOWED_THE_CATALOG);
    }
    giveBack();
  }

  private void followSegments(boolean stateChanged) {
    Map<String, Rule<TagId>> waiting = new LinkedHashMap<>(model.allRules());
    waiting
        .values()
        .removeIf(
            rule -> !RuleQueries.isSegment(rule) || !ModelState.allows(rule.entityTypes(), entity));
    List.copyOf(waiting.keySet()).forEach(name -> followSegment(name, waiting, stateChanged));
  }

  /** One that is about to turn lets those whose tags it mentions go first. */
  private void followSegment(String name, Map<String, Rule<TagId>> waiting, boolean stateChanged) {
    Rule<TagId> rule = waiting.remove(name);
    boolean held = model.holdings.contains(holding(name));
    if (rule != null && isFalse(name, rule) == held) {
      new LinkedHashMap<>(waiting)
          .forEach(
              (other, its) -> {
                if (new Terms(model).mentions(rule, its.action().tag())) {
                  followSegment(other, waiting, stateChanged);
                }
              });
      follow(name, rule);
    } else if (rule != null && held && stateChanged) {
      follow(name, rule);
    }
  }

  /** This entity's share of saving, replacing or deleting a rule. */
  void ruleChanged(String name, Optional<Rule<TagId>> before, Optional<Rule<TagId>> saved) {
    Optional<Rule<TagId>> after =
        saved.filter(rule -> ModelState.allows(rule.entityTypes(), entity));
    // A rule that does what it did goes on from where it was, and so does not fire again.
    if (!after
        .filter(rule -> rule.on() == null || (stands(rule) && !isFalse(name, rule)))
        .map(RuleRun::deed)
        .equals(before.map(RuleRun::deed))) {
      model.release(holding(name));
    }
    Optional<List<Object>> kept = after.filter(rule -> !isFalse(name, rule)).map(RuleRun::deed);
    before
        .filter(old -> !kept.equals(Optional.of(deed(old))))
        .ifPresent(old -> withdraw(name, old));
    after.filter(rule -> isUnmetImplication(name, rule)).ifPresent(rule -> attempt(name, rule));
    after.ifPresent(rule -> goOn(name, rule));
    if (!fired.isEmpty()) {
      model.rareCases.add(RareCase.RULE_RAN_OVER_EXISTING_ENTITY);
    }
    run();
  }

  /** This entity's share of saving a rule as it was. */
  void ruleRepeated(String name, Rule<TagId> rule) {
    if (ModelState.allows(rule.entityTypes(), entity)) {
      goOn(name, rule);
    }
    run();
  }

  private void goOn(String name, Rule<TagId> rule) {
    if (rule.on() == null) {
      follow(name, rule);
    } else {
      tryAgain(name, rule);
    }
    if (model.displaced.containsKey(holding(name))) {
      giveBack();
    }
  }

  private void consider(String name, Rule<TagId> rule, List<ModelState.Turn> news) {
    List<ModelState.Turn> turns =
        rule.on() instanceof Trigger.OnTag<TagId> on
            ? news.stream().filter(turn -> turn.tag().equals(on.tag())).toList()
            : List.of();
    if (!ModelState.allows(rule.entityTypes(), entity)
        || RuleQueries.isSegment(rule)
        || (turns.isEmpty() && changedFields.isEmpty() && !(retagged && rule.matches() != null))) {
      return;
    }
    if (rule.on() == null) {
      follow(name, rule);
    } else if (isFalse(name, rule)) {
      model.release(holding(name));
      withdraw(name, rule);
    } else if (isSetOff(rule.on(), turns) && (!followsUndo || heedsUndo(rule))) {
      if (turns.stream().anyMatch(turn -> turn.cause() == Cause.RULE)) {
        model.rareCases.add(RareCase.RULE_SET_OFF_BY_RULE);
      }
      attempt(name, rule);
    } else if (fails(name, rule) && rule.revert() && hasTagging(name, rule)) {
      complain(name);
    } else if (changedFields.isPresent()) {
      tryAgain(name, rule);
    }
  }

  /** A rule with no trigger acts when its condition turns. */
  private void follow(String name, Rule<TagId> rule) {
    if (isFalse(name, rule)) {
      if (model.release(holding(name))) {
        withdraw(name, rule);
      }
    } else if (fails(name, rule) || !model.holdings.contains(holding(name))) {
      attempt(name, rule);
    } else {
      tryAgain(name, rule);
    }
  }

  private void tryAgain(String name, Rule<TagId> rule) {
    if (model.refused.contains(holding(name))) {
      model.rareCases.add(RareCase.RULE_TRIED_AGAIN);
      attempt(name, rule);
    }
  }

  /** Displaced taggings return to groups that are free, the latest first. */
  void giveBack() {
    List<Map.Entry<ModelState.Holding, Tagging>> waiting =
        new ArrayList<>(new LinkedHashMap<>(model.displaced).entrySet());
    Collections.reverse(waiting);
    for (var entry : waiting) {
      String name = entry.getKey().rule();
      Rule<TagId> rule = model.allRules().get(name);
      Instant end = entry.getValue().schedule().endsAt();
      if (entry.getKey().entity().equals(entity)
          && (end == null || end.isAfter(model.now))
          && new TaggingPlacement(model).isGroupFree(entry.getValue().key())
          && rule != null
          && isSo(name, rule)
          && givenBack.add(name)) {
        model.rareCases.add(RareCase.RULE_GOT_ITS_TAG_BACK);
        act(name, rule, fresh -> new Schedule(null, end, fresh.onEnd()));
      }
    }
  }

  private boolean isSetOff(Trigger<TagId> trigger, List<ModelState.Turn> turns) {
    if (trigger instanceof Trigger.OnTag<TagId> on) {
      return turns.stream()
          .filter(turn -> turn.effect() == on.effect())
          .anyMatch(turn -> on.causes().isEmpty() || on.causes().contains(turn.cause()));
    }
    return changedFields.orElse(Set.of()).contains(((Trigger.OnField<TagId>) trigger).field());
  }

  /** Whether the entity is as the rule's trigger and condition want it. */
  private boolean isSo(String name, Rule<TagId> rule) {
    return isTriggered(name, rule) && When.holds(rule.when(), state());
  }

  private boolean fails(String name, Rule<TagId> rule) {
    return isTriggered(name, rule) && When.fails(rule.when(), state());
  }

  private boolean isFalse(String name, Rule<TagId> rule) {
    return !isSo(name, rule) && !fails(name, rule);
  }

  private boolean isTriggered(String name, Rule<TagId> rule) {
    return (rule.on() instanceof Trigger.OnTag<TagId> on
            ? model.has(entity, on.tag()) == (on.effect() == Effect.GAINED)
            : rule.on() != null || rule.when() == null || model.states.containsKey(entity))
        && new RuleQueries(model, entity).match(name, rule);
  }

  private Map<String, Object> state() {
    return model.states.getOrDefault(entity, Map.of());
  }

  private boolean isUnmetImplication(String name, Rule<TagId> rule) {
    return isImplication(rule)
        && !model.holdings.contains(holding(name))
        && !hasTagging(name, rule);
  }

  private boolean hasTagging(String name, Rule<TagId> rule) {
    return model.taggings.containsKey(key(name, rule.action().tag()));
  }

  private void attempt(String name, Rule<TagId> rule) {
    if (fails(name, rule)) {
      complain(name);
    } else if (isSo(name, rule) && mayFire(name, rule)) {
      act(name, rule, schedule -> schedule);
    } else if (isSo(name, rule)) {
      model.rareCases.add(RareCase.RULE_KEPT_FROM_FIRING_TWICE);
    }
  }

  /** A segment may turn many times in one run. */
  private boolean mayFire(String name, Rule<TagId> rule) {
    fired.add(name);
    return Collections.frequency(fired, name)
        <= (RuleQueries.isSegment(rule) && !model.holdings.contains(holding(name)) ? 16 : 1);
  }

  private void complain(String name) {
    if (complained.add(name)) {
      model.rareCases.add(RareCase.RULE_COULD_NOT_BE_EVALUATED);
      model.announce(EventType.RULE_FAILED, entity, actor(name), "type-mismatch");
    }
  }

  private void act(String name, Rule<TagId> rule, UnaryOperator<Schedule> timing) {
    Tag tag = model.tag(rule.action().tag());
    model.release(holding(name));
    if (stands(rule)) {
      model.holdings.add(holding(name));
    }
    if (rule.action() instanceof Action.ApplyTag<TagId> apply) {
      var placement = new TaggingPlacement(model);
      try {
        Schedule schedule = timing.apply(placement.schedule(apply.schedule(), tag, null));
        placement.place(key(name, tag.id()), schedule, JsonText.EMPTY, Cause.RULE, actor(name));
      } catch (Refusal refusal) {
        if (stands(rule)) {
          model.refused.add(holding(name));
        }
        model.announce(EventType.RULE_FAILED, entity, actor(name), Words.of(refusal.code()));
      }
    } else {
      model.remove(model.of(entity, tag.id()), Cause.RULE, actor(name));
    }
  }

  private void withdraw(String name, Rule<TagId> rule) {
    applied(rule)
        .filter(tag -> rule.revert())
        .map(tag -> model.taggings.get(key(name, tag)))
        .ifPresent(
            tagging -> {
              model.rareCases.add(RareCase.RULE_REVERTED);
              model.remove(List.of(tagging), Cause.RULE, actor(name));
            });
  }

  private TaggingKey key(String rule, TagId tag) {
    return new TaggingKey(entity, tag, Tagger.of("rule:" + rule));
  }

  private ModelState.Holding holding(String rule) {
    return new ModelState.Holding(rule, entity);
  }

  /** Whether it is about how things are, and not about one moment. */
  static boolean stands(Rule<TagId> rule) {
    return rule.on() == null || (rule.revert() && applied(rule).isPresent());
  }

  private static boolean heedsUndo(Rule<TagId> rule) {
    return isImplication(rule)
        || (rule.on() instanceof Trigger.OnTag<TagId> on && on.causes().contains(Cause.UNDO));
  }

  static boolean isImplication(Rule<TagId> rule) {
    return stands(rule)
        && rule.on() instanceof Trigger.OnTag<TagId> on
        && on.effect() == Effect.GAINED;
  }

  static Optional<TagId> applied(Rule<TagId> rule) {
    return Optional.of(rule.action()).filter(Action.ApplyTag.class::isInstance).map(Action::tag);
  }

  /** What a rule does, and to which tag. */
  private static List<Object> deed(Rule<TagId> rule) {
    return List.of(rule.action().getClass(), rule.action().tag());
  }

  private static Actor actor(String rule) {
    return new Actor(Actor.Type.RULE, rule);
  }
}
