package dev.tagyard.domain.rule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Slug;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Versions;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.search.SavedQuery;
import dev.tagyard.domain.tagging.Effect;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tags an entity from its state and its other tags. Its condition is {@code when} and {@code
 * matches} together. Without {@code on}, it fires when that turns true. With {@code on}, it fires
 * on that change, if the condition holds.
 *
 * @param <T> how it names tags: as text for callers, and by id once saved, so it follows renames
 * @param when a CEL expression over {@code state}
 * @param matches a query over the entity's tags, which makes the rule a <em>segment</em>
 * @param revert whether it withdraws its tagging when its trigger is undone
 */
public record Rule<T>(
    String name,
    EntityTypes entityTypes,
    @Nullable String when,
    @Nullable SavedQuery<T> matches,
    @Nullable Trigger<T> on,
    Action<T> action,
    boolean revert) {
  @Internal
  public Rule {
    Slug.require("rule name", name);
    if (when == null && matches == null && on == null) {
      throw Code.INVALID_RULE.refusal(
          "rule '%s' would never fire; give it when, matches or on", name);
    }
  }

  /** A rule that fires when a condition turns true, and reverts when it turns false. */
  public static Rule<String> when(String name, String condition, Action<String> action) {
    return new Rule<>(name, EntityTypes.ANY, condition, null, null, action, true);
  }

  /**
   * A rule that fires when an entity's tags come to match a query, and reverts when they cease to.
   */
  public static Rule<String> segment(String name, String query, Action<String> action) {
    return new Rule<>(name, EntityTypes.ANY, null, parseMatches(query), null, action, true);
  }

  /**
   * Reads a query for {@link #matches}. A mistake in it is {@code invalid-rule}, with its position.
   */
  public static SavedQuery<String> parseMatches(String query) {
    if (Text.trim(query).isEmpty()) {
      throw Code.INVALID_RULE.refusal("matches is blank; give a query, or leave it out");
    }
    try {
      return SavedQuery.parse(query);
    } catch (Refusal e) {
      throw e.code() == Code.INVALID_QUERY
          ? Code.INVALID_RULE.refusal("in matches, %s", e.detail()).at(e.position().orElse(0))
          : e;
    }
  }

  /** A rule that fires on a change, and does not revert. */
  public static Rule<String> on(String name, Trigger<String> trigger, Action<String> action) {
    return new Rule<>(name, EntityTypes.ANY, null, null, trigger, action, false);
  }

  public Rule<T> onlyIf(String condition) {
    return new Rule<>(name, entityTypes, condition, matches, on, action, revert);
  }

  public Rule<T> matches(SavedQuery<T> query) {
    return new Rule<>(name, entityTypes, when, query, on, action, revert);
  }

  public Rule<T> entityTypes(EntityTypes types) {
    return new Rule<>(name, types, when, matches, on, action, revert);
  }

  public Rule<T> revert(boolean value) {
    return new Rule<>(name, entityTypes, when, matches, on, action, value);
  }

  /** The tags that it names: its trigger's, its action's, then those in its query. */
  public List<T> tags() {
    return matches == null
        ? triggerAndAction()
        : Stream.concat(triggerAndAction().stream(), matches.tags().stream()).toList();
  }

  /** The tags that it names outside its query. */
  @Internal
  public List<T> triggerAndAction() {
    return on instanceof Trigger.OnTag<T> onTag
        ? List.of(onTag.tag(), action.tag())
        : List.of(action.tag());
  }

  /** The same rule, with its tags named another way. */
  public <R> Rule<R> map(Function<T, R> naming) {
    return new Rule<>(
        name,
        entityTypes,
        when,
        matches == null ? null : matches.map(naming),
        on == null ? null : on.map(naming),
        action.map(naming),
        revert);
  }

  /** A hash of its fields, for {@code If-Match}. It changes when a tag that it names is renamed. */
  public String version() {
    return Versions.of(this);
  }

  /** The tag whose tagging it would withdraw. */
  @Internal
  public Optional<T> withdraws() {
    return revert && action instanceof Action.ApplyTag<T>
        ? Optional.of(action.tag())
        : Optional.empty();
  }

  /** Whether it says that having one tag implies another. */
  @Internal
  public boolean isImplication() {
    return withdraws().isPresent()
        && on instanceof Trigger.OnTag<T> onTag
        && onTag.effect() == Effect.GAINED;
  }

  /** Whether saving it runs it over existing entities. */
  @Internal
  public boolean isRetroactive() {
    return on == null || isImplication();
  }

  /**
   * Whether the rule is <em>standing</em>: its effect lasts as long as its trigger and condition
   * hold, rather than happening once. Entities keep a mark of such a rule, which must be cleared
   * when the rule is deleted or replaced.
   */
  @Internal
  public boolean isStanding() {
    return on == null || withdraws().isPresent();
  }
}
