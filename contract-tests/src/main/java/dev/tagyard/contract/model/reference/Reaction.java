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
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What rules make of one command, or one instant, on one entity. They take turns by name, the
 * system's first, and then again for as long as one of them has changed the entity's tags.
 */
final class Reaction {
  private final World world;
  private final EntityRef entity;
  private final Set<String> fired = new HashSet<>();
  private Optional<Set<String>> changedFields = Optional.empty();

  Reaction(World world, EntityRef entity) {
    this.world = world;
    this.entity = entity;
  }

  void stateChanged(Set<String> fields) {
    changedFields = Optional.of(fields);
  }

  void run() {
    while (!world.turns.isEmpty() || changedFields.isPresent()) {
      List<World.Turn> news = List.copyOf(world.turns);
      world.turns.clear();
      world.systemRules.forEach((name, rule) -> consider(name, rule, news));
      world.rules.forEach((name, rule) -> consider(name, rule, news));
      changedFields = Optional.empty();
    }
  }

  /** This entity's share of saving, replacing or deleting a rule. */
  void ruleChanged(String name, Optional<Rule<TagId>> before, Optional<Rule<TagId>> saved) {
    Optional<Rule<TagId>> after = saved.filter(rule -> World.allows(rule.entityTypes(), entity));
    // A rule that does what it did goes on from where it was, and so does not fire again.
    if (!after
        .filter(rule -> rule.on() == null)
        .map(Reaction::deed)
        .equals(before.map(Reaction::deed))) {
      world.holdings.remove(new World.Holding(name, entity));
    }
    before
        .filter(old -> !after.filter(this::isSo).map(Reaction::deed).equals(Optional.of(deed(old))))
        .ifPresent(old -> withdraw(name, old));
    after.filter(rule -> rule.on() == null).ifPresent(rule -> follow(name, rule));
    after.filter(rule -> isUnmetImplication(name, rule)).ifPresent(rule -> fire(name, rule));
    if (!fired.isEmpty()) {
      world.rarities.add(Rarity.RULE_RAN_OVER_EXISTING_ENTITY);
    }
    run();
  }

  private void consider(String name, Rule<TagId> rule, List<World.Turn> news) {
    List<World.Turn> turns =
        rule.on() instanceof Trigger.OnTag<TagId> on
            ? news.stream().filter(turn -> turn.tag().equals(on.tag())).toList()
            : List.of();
    if (!World.allows(rule.entityTypes(), entity) || (turns.isEmpty() && changedFields.isEmpty())) {
      return;
    }
    if (rule.on() == null) {
      follow(name, rule);
    } else if (!isSo(rule)) {
      withdraw(name, rule);
    } else if (isSetOff(rule.on(), turns)) {
      if (turns.stream().anyMatch(turn -> turn.cause() == Cause.RULE)) {
        world.rarities.add(Rarity.RULE_SET_OFF_BY_RULE);
      }
      fire(name, rule);
    }
  }

  /** A rule with no trigger acts when its condition turns. */
  private void follow(String name, Rule<TagId> rule) {
    var holding = new World.Holding(name, entity);
    if (isSo(rule) && world.holdings.add(holding)) {
      fire(name, rule);
    } else if (!isSo(rule) && world.holdings.remove(holding)) {
      withdraw(name, rule);
    }
  }

  private boolean isSetOff(Trigger<TagId> trigger, List<World.Turn> turns) {
    if (trigger instanceof Trigger.OnTag<TagId> on) {
      return turns.stream()
          .filter(turn -> turn.effect() == on.effect())
          .anyMatch(turn -> on.causes().isEmpty() || on.causes().contains(turn.cause()));
    }
    return changedFields.orElse(Set.of()).contains(((Trigger.OnField<TagId>) trigger).field());
  }

  /** Whether the entity is as the rule's trigger and condition want it. */
  private boolean isSo(Rule<TagId> rule) {
    boolean triggered =
        rule.on() instanceof Trigger.OnTag<TagId> on
            ? world.has(entity, on.tag()) == (on.effect() == Effect.GAINED)
            : rule.on() != null || world.states.containsKey(entity);
    return triggered && When.holds(rule.when(), world.states.getOrDefault(entity, Map.of()));
  }

  private boolean isUnmetImplication(String name, Rule<TagId> rule) {
    return rule.revert()
        && isSo(rule)
        && rule.on() instanceof Trigger.OnTag<TagId> on
        && on.effect() == Effect.GAINED
        && applied(rule).filter(tag -> !world.taggings.containsKey(key(name, tag))).isPresent();
  }

  private void fire(String name, Rule<TagId> rule) {
    Tag tag = world.tag(rule.action().tag());
    if (!fired.add(name)) {
      world.rarities.add(Rarity.RULE_KEPT_FROM_FIRING_TWICE);
    } else if (rule.action() instanceof Action.ApplyTag<TagId> apply) {
      var placing = new Placing(world);
      try {
        Schedule schedule = placing.schedule(apply.schedule(), tag, null);
        placing.place(key(name, tag.id()), schedule, JsonText.EMPTY, Cause.RULE, actor(name));
      } catch (Refusal refusal) {
        world.announce(EventType.RULE_FAILED, entity, actor(name), Words.of(refusal.code()));
      }
    } else {
      world.remove(world.of(entity, tag.id()), Cause.RULE, actor(name));
    }
  }

  private void withdraw(String name, Rule<TagId> rule) {
    applied(rule)
        .filter(tag -> rule.revert())
        .map(tag -> world.taggings.get(key(name, tag)))
        .ifPresent(
            tagging -> {
              world.rarities.add(Rarity.RULE_REVERTED);
              world.remove(List.of(tagging), Cause.RULE, actor(name));
            });
  }

  private TaggingKey key(String rule, TagId tag) {
    return new TaggingKey(entity, tag, Tagger.of("rule:" + rule));
  }

  private static Optional<TagId> applied(Rule<TagId> rule) {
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
