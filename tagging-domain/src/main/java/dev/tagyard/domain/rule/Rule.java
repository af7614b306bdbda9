package dev.tagyard.domain.rule;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Slug;
import dev.tagyard.domain.Versions;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.tagging.Effect;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tags an entity from its state and its other tags. Without {@code on}, it fires when {@code when}
 * turns true. With {@code on}, it fires on that change, if {@code when} holds.
 *
 * @param <T> how it names tags: as text for callers, and by id once saved, so it follows renames
 * @param when a CEL expression over {@code state}
 * @param revert whether it withdraws its tagging when its trigger is undone
 */
public record Rule<T>(
    String name,
    EntityTypes entityTypes,
    @Nullable String when,
    @Nullable Trigger<T> on,
    Action<T> action,
    boolean revert) {
  @Internal
  public Rule {
    Slug.require("rule name", name);
    if (when == null && on == null) {
      throw Code.INVALID_RULE.refusal("rule '%s' would never fire; give it when, on or both", name);
    }
  }

  /** A rule that fires when a condition turns true, and reverts when it turns false. */
  public static Rule<String> when(String name, String condition, Action<String> action) {
    return new Rule<>(name, EntityTypes.ANY, condition, null, action, true);
  }

  /** A rule that fires on a change, and does not revert. */
  public static Rule<String> on(String name, Trigger<String> trigger, Action<String> action) {
    return new Rule<>(name, EntityTypes.ANY, null, trigger, action, false);
  }

  public Rule<T> onlyIf(String condition) {
    return new Rule<>(name, entityTypes, condition, on, action, revert);
  }

  public Rule<T> entityTypes(EntityTypes types) {
    return new Rule<>(name, types, when, on, action, revert);
  }

  public Rule<T> revert(boolean value) {
    return new Rule<>(name, entityTypes, when, on, action, value);
  }

  /** The tags that it names: its trigger's, then its action's. */
  public List<T> tags() {
    return on instanceof Trigger.OnTag<T> onTag
        ? List.of(onTag.tag(), action.tag())
        : List.of(action.tag());
  }

  /** The same rule, with its tags named another way. */
  public <R> Rule<R> map(Function<T, R> naming) {
    return new Rule<>(
        name, entityTypes, when, on == null ? null : on.map(naming), action.map(naming), revert);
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
