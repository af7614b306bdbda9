package dev.tagyard.domain.rule;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A saved rule, ready to run.
 *
 * @param qualifiedName its name, after {@code system/} if it runs in every tenant
 * @param condition its {@code when}, over an entity's state; true if it has none
 * @param matches its query, which names tags by id; null if it has none
 */
@Internal
public record LiveRule(
    String qualifiedName,
    Rule<TagId> rule,
    Function<JsonText, Verdict> condition,
    @Nullable Condition matches) {
  public LiveRule(String qualifiedName, Rule<TagId> rule, Function<JsonText, Verdict> condition) {
    this(
        qualifiedName, rule, condition, rule.matches() == null ? null : rule.matches().condition());
  }

  /** Whether it follows its query, with no trigger. */
  public boolean isSegment() {
    return matches != null && rule.on() == null;
  }

  public static String qualify(TenantId owner, String name) {
    return owner.isSystem() ? "system/" + name : name;
  }

  public Tagger tagger() {
    return Tagger.ofRule(qualifiedName);
  }

  /** Whether its action is to apply this tag. */
  public boolean applies(TagId tag) {
    return rule.action() instanceof Action.ApplyTag<TagId> && rule.action().tag().equals(tag);
  }

  /**
   * What an entity keeps in {@link EntitySummary#holdingRules} while this rule's condition holds.
   * It names the action, so that a rule that is replaced to do something else fires again.
   */
  public String mark() {
    return markPrefix(qualifiedName)
        + (rule.action() instanceof Action.ApplyTag<TagId> ? '+' : '-')
        + rule.action().tag();
  }

  /** The prefix shared by the marks of every version of the named rule. */
  public static String markPrefix(String qualifiedName) {
    return qualifiedName + ':';
  }
}
