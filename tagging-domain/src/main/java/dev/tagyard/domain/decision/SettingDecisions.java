package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes to a tenant's policy and rules. Each returns what is to be stored, if anything. */
public final class SettingDecisions {
  private SettingDecisions() {}

  /** Returns whether the policy changes. */
  public static boolean setPolicy(Draft draft, TenantPolicy policy, Actor actor) {
    boolean changes = !policy.equals(draft.stored().policy());
    if (changes) {
      draft.emit(draft.now(), actor, new Fact.PolicyUpdated(policy));
    }
    return changes;
  }

  /** Finds or creates the rule's tags. The change's two sides are equal if it is saved already. */
  public static Change<Rule<TagId>> saveRule(Draft draft, Rule<String> given, Actor actor) {
    Rule<TagId> current = ownRule(draft, given.name()).orElse(null);
    if (current == null && ownRules(draft).count() >= Limits.RULES_PER_TENANT) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "rule '%s' would be one more than the limit of %d rules; delete some",
          given.name(), Limits.RULES_PER_TENANT);
    }
    Rule<TagId> rule = given.map(typed -> resolve(draft, typed, actor));
    if (!rule.equals(current)) {
      draft.emit(draft.now(), actor, new Fact.RuleChanged(EventType.RULE_SAVED, rule.name()));
    }
    return new Change<>(current, rule);
  }

  public static Change<Rule<TagId>> deleteRule(Draft draft, String name, Actor actor) {
    Rule<TagId> rule = ownRule(draft, name).orElseThrow(() -> ruleNotFound(name));
    draft.emit(draft.now(), actor, new Fact.RuleChanged(EventType.RULE_DELETED, name));
    return Change.deleted(rule);
  }

  /** The refusal for a rule that a call is about, and that does not exist. */
  public static Refusal ruleNotFound(String name) {
    return Code.NOT_FOUND.refusal("there is no rule %s; check its name", Text.quote(name));
  }

  /** The tag that a rule or a webhook is to name, created as in an apply. */
  public static TagId resolve(Draft draft, String typed, Actor actor) {
    Tag named = TagDecisions.findOrCreate(draft, List.of(TagSpelling.of(typed)), actor).get(0);
    Tag tag = Merging.targetOf(draft, named);
    if (tag.status() == TagStatus.DELETING) {
      throw Code.TAG_ARCHIVED.refusal(
          "tag '%s' is being deleted; name another, or wait until it is gone", tag.name());
    }
    return tag.id();
  }

  private static Optional<Rule<TagId>> ownRule(Draft draft, String name) {
    return ownRules(draft).filter(rule -> rule.name().equals(name)).findFirst();
  }

  private static Stream<Rule<TagId>> ownRules(Draft draft) {
    TenantId tenant = draft.stored().tenant();
    return draft.stored().rules().stream()
        .filter(live -> live.qualifiedName().equals(LiveRule.qualify(tenant, live.rule().name())))
        .map(LiveRule::rule);
  }
}
