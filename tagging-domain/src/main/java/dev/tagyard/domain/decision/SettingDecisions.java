package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.RuleCycle;
import dev.tagyard.domain.rule.Verdict;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to a tenant's policy and rules. Each returns what is to be stored, if anything. */
public final class SettingDecisions {
  private SettingDecisions() {}

  /** Returns whether the policy changes. */
  public static boolean setPolicy(Draft draft, TenantPolicy policy, IfMatch ifMatch, Actor actor) {
    ifMatch.require("the policy", draft.stored().policy().version());
    boolean changes = !policy.equals(draft.stored().policy());
    if (changes) {
      draft.emit(draft.now(), actor, new Fact.PolicyUpdated(policy));
    }
    return changes;
  }

  /** Whether a new policy calls for {@link EntityDecisions#refresh} on every entity. */
  public static boolean affectsRules(Draft draft, TenantPolicy policy) {
    return Groups.mayFreeDisplacedTags(draft, policy);
  }

  /**
   * Whether {@link EntityDecisions#refresh} can change anything here: by a query, or else by giving
   * back a displaced tag.
   */
  public static boolean hasRefreshableRules(Draft draft, boolean queriesOnly) {
    return draft.stored().rules().stream()
        .anyMatch(live -> live.matches() != null || (!queriesOnly && live.rule().isStanding()));
  }

  /** Finds or creates the rule's tags. The change's two sides are equal if it is saved already. */
  public static Change<Rule<TagId>> saveRule(
      Draft draft, Rule<String> given, IfMatch ifMatch, Actor actor) {
    Rule<TagId> current = ownRule(draft, given.name()).orElse(null);
    requireMatch(draft, given.name(), current, ifMatch);
    if (current == null && ownRules(draft).count() >= Limits.RULES_PER_TENANT) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "rule '%s' would be one more than the limit of %d rules; delete some",
          given.name(), Limits.RULES_PER_TENANT);
    }
    Text.requireAtMost(
        "matches",
        Objects.toString(given.matches(), ""),
        Limits.RULE_QUERY_BYTES,
        Code.INVALID_RULE);
    draft.tags(given.tags().stream().map(TagRef::parse).toList()); // One fetch for them all.
    Rule<TagId> rule = given.map(typed -> resolve(draft, typed, actor));
    requireNoCycle(draft, rule);
    if (!rule.equals(current)) {
      draft.emit(draft.now(), actor, new Fact.RuleChanged(EventType.RULE_SAVED, rule.name()));
    }
    return new Change<>(current, rule);
  }

  public static Change<Rule<TagId>> deleteRule(
      Draft draft, String name, IfMatch ifMatch, Actor actor) {
    Rule<TagId> rule = ownRule(draft, name).orElseThrow(() -> ruleNotFound(name));
    requireMatch(draft, name, rule, ifMatch);
    draft.emit(draft.now(), actor, new Fact.RuleChanged(EventType.RULE_DELETED, name));
    return Change.deleted(rule);
  }

  /** The refusal for a rule that a call is about, and that does not exist. */
  public static Refusal ruleNotFound(String name) {
    return Code.NOT_FOUND.refusal("there is no rule %s; check its name", Text.quote(name));
  }

  /** Resolves a tag name in a rule or a webhook, and creates the tag as an apply would. */
  public static TagId resolve(Draft draft, String typed, Actor actor) {
    Tag named = TagDecisions.findOrCreate(draft, List.of(TagSpelling.of(typed)), actor).get(0);
    Tag tag = TagMerger.targetOf(draft, named);
    if (tag.status() == TagStatus.DELETING) {
      throw Code.TAG_ARCHIVED.refusal(
          "tag '%s' is being deleted; name another, or wait until it is gone", tag.name());
    }
    return tag.id();
  }

  /** Callers see a rule with its tags' current names, so the version is computed from that form. */
  private static void requireMatch(
      Draft draft, String name, @Nullable Rule<TagId> current, IfMatch ifMatch) {
    if (!ifMatch.equals(IfMatch.ANY)) {
      ifMatch.require(
          "rule " + Text.quote(name),
          current == null ? null : current.map(id -> draft.tag(id).name().value()).version());
    }
  }

  private static void requireNoCycle(Draft draft, Rule<TagId> rule) {
    Records stored = draft.stored();
    var saved =
        new LiveRule(LiveRule.qualify(stored.tenant(), rule.name()), rule, state -> Verdict.TRUE);
    List<TagId> actedOn =
        Stream.concat(Stream.of(saved), stored.rules().stream())
            .map(live -> live.rule().action().tag())
            .toList();
    RuleCycle.through(saved, stored.rules(), Lineages.in(draft).load(actedOn)::mentions)
        .ifPresent(
            cycle -> {
              String path = cycle.describe(id -> draft.tag(id).name());
              throw cycle.rules().stream().anyMatch(live -> live.matches() != null)
                  ? Code.INVALID_RULE.refusal(
                      "rule '%s' would depend on its own tag: %s; leave that tag out of matches, or use another",
                      rule.name(), path)
                  : Code.INVALID_RULE.refusal(
                      "rule '%s' would close a cycle of tags that keep each other on: %s; use an alias or a merge",
                      rule.name(), path);
            });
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
