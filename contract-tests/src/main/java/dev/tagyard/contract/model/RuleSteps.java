package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.When;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import java.util.List;
import java.util.function.Supplier;

/** Random rules of every kind, saved over each other and deleted. */
record RuleSteps(RandomValues choices) {
  private static final String SYSTEM_RULE = "z";

  Step save() {
    Rule<String> rule =
        switch (choices.between(1, 7)) {
          case 1 -> variation();
          case 3 -> implication();
          case 2 -> halfOfALoop();
          default -> rule(choices.oneOf(RandomValues.RULES), choices::tag);
        };
    return save(rule);
  }

  /** Mostly with no other condition, and no trigger. */
  Step saveSegment() {
    String name = choices.oneOf(RandomValues.RULES);
    String query = choices.query(choices.between(0, 2), choices::tag);
    return save(
        choices.oneIn(3)
            ? rule(name, choices::tag).matches(Rule.parseMatches(query))
            : Rule.segment(name, query, action(choices.name())));
  }

  /** Saves a segment of one tag; or, if it exists, moves a tag that is in use below that one. */
  Step widenSegment() {
    String inUse = choices.tagging().map(it -> it.tag().value()).orElseGet(choices::tag);
    boolean exists =
        choices.model().lookups().rules().stream().anyMatch(rule -> rule.name().equals("below"));
    return exists
        ? CatalogSteps.move(inUse, "warm")
        : save(Rule.segment("below", "warm", Action.apply("below-warm")));
  }

  private static Step save(Rule<String> rule) {
    return new Step(
        Step.Kind.JOB,
        "save rule",
        List.of(rule),
        target -> target.finish(target.tenant().rules().save(rule)),
        Step.done(model -> model.saveRule(TagKind.CUSTOM, rule)));
  }

  Step delete() {
    String name = choices.oneOf(RandomValues.RULES);
    return new Step(
        Step.Kind.JOB,
        "delete rule",
        List.of(name),
        target -> target.finish(target.tenant().rules().delete(name)),
        Step.done(model -> model.deleteRule(TagKind.CUSTOM, name)));
  }

  Step changeSystemRule() {
    var catalog = new CatalogSteps(choices);
    if (catalog.systemTag().isEmpty()) {
      return catalog.create(TagKind.SYSTEM);
    }
    if (choices.oneIn(4)) {
      return new Step(
          Step.Kind.SYSTEM,
          "delete system rule",
          List.of(SYSTEM_RULE),
          target -> target.finishSystem(target.node().system().rules().delete(SYSTEM_RULE)),
          Step.done(model -> model.deleteRule(TagKind.SYSTEM, SYSTEM_RULE)));
    }
    Rule<String> rule = rule(SYSTEM_RULE, () -> catalog.systemTag().orElseThrow());
    return new Step(
        Step.Kind.SYSTEM,
        "save system rule",
        List.of(rule),
        target -> target.finishSystem(target.node().system().rules().save(rule)),
        Step.done(model -> model.saveRule(TagKind.SYSTEM, rule)));
  }

  /** An existing rule, as it is or a little changed; or one that it sets off. */
  private Rule<String> variation() {
    List<Rule<String>> rules = choices.model().lookups().rules();
    if (rules.isEmpty()) {
      return rule(choices.oneOf(RandomValues.RULES), choices::tag);
    }
    Rule<String> rule = choices.oneOf(rules);
    String tag = rule.action().tag();
    return switch (choices.between(1, 6)) {
      case 1 -> rule;
      case 2 -> rule.onlyIf(choices.oneOf(When.class).cel());
      case 3 -> rule.entityTypes(choices.types()).revert(choices.oneIn(2));
      default ->
          Rule.on(
              choices.oneOf(RandomValues.RULES),
              rule.action() instanceof Action.ApplyTag ? Trigger.gained(tag) : Trigger.lost(tag),
              rule.on() instanceof Trigger.OnTag<String> on && on.effect() == Effect.GAINED
                  ? Action.apply(on.tag())
                  : Action.remove(rule.tags().get(0)));
    };
  }

  /** One rule puts a tag back when it is lost, and the next takes it off when it is gained. */
  private Rule<String> halfOfALoop() {
    return choices.model().lookups().rules().stream()
        .filter(rule -> rule.name().equals("put-back"))
        .map(rule -> rule.action().tag())
        .map(
            tag ->
                Rule.on(choices.oneOf(RandomValues.RULES), Trigger.gained(tag), Action.remove(tag)))
        .findFirst()
        .orElseGet(
            () -> {
              String tag = choices.tag();
              return Rule.on("put-back", Trigger.lost(tag), Action.apply(tag));
            });
  }

  /** One tag keeps another on; or, if such a rule exists, the reverse, which closes a cycle. */
  private Rule<String> implication() {
    return choices.model().lookups().rules().stream()
        .filter(rule -> rule.name().equals("implies"))
        .map(
            rule ->
                Rule.on(
                    choices.oneOf(RandomValues.RULES),
                    Trigger.gained(rule.action().tag()),
                    Action.apply(rule.tags().get(0))))
        .findFirst()
        .orElseGet(
            () -> Rule.on("implies", Trigger.gained(choices.tag()), Action.apply(choices.tag())))
        .revert(true);
  }

  private Rule<String> rule(String name, Supplier<String> tags) {
    String when = choices.oneOf(When.class).cel();
    Rule<String> rule =
        choices.oneIn(3)
            ? Rule.when(name, when, action(tags.get()))
            : choices.perhaps(
                4, Rule.on(name, trigger(tags), action(tags.get())), it -> it.onlyIf(when));
    return choices.perhaps(
        5,
        choices.perhaps(3, rule, it -> it.revert(!it.revert())),
        it -> it.entityTypes(choices.types()));
  }

  private Trigger<String> trigger(Supplier<String> tags) {
    Cause[] causes =
        choices.oneIn(4)
            ? choices
                .some(
                    3,
                    () ->
                        choices.oneOf(
                            List.of(Cause.REQUEST, Cause.SCHEDULE, Cause.RULE, Cause.GROUP)))
                .toArray(Cause[]::new)
            : new Cause[0];
    return switch (choices.between(1, 6)) {
      case 1 -> Trigger.changed(choices.oneOf(List.of("amount", "stage")));
      case 2, 3 -> Trigger.lost(tags.get(), causes);
      default -> Trigger.gained(tags.get(), causes);
    };
  }

  private Action<String> action(String tag) {
    return choices.oneIn(4)
        ? Action.remove(tag)
        : new Action.ApplyTag<>(
            tag,
            choices.oneIn(5) ? choices.span() : null,
            choices.oneIn(3) ? choices.span() : null,
            choices.oneIn(5) ? choices.oneOf(OnEnd.class) : null);
  }
}
