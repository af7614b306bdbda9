package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which tags exclude each other: those of one group, and those of one single-valued key.
 */
final class Groups {
  private Groups() {}

  /** A set of tags that exclude each other. */
  record Exclusion(boolean isKey, String name) {
    @Override
    public String toString() {
      return (isKey ? "values of the single-valued key " : "in the group ") + Text.quote(name);
    }
  }

  static List<Exclusion> of(Tag tag, TenantPolicy policy) {
    List<Exclusion> exclusions = new ArrayList<>();
    String group = tag.groupKey();
    if (group != null) {
      exclusions.add(new Exclusion(false, group));
    }
    String key = policy.singleValued().isEmpty() ? null : tag.name().key();
    if (key != null && policy.singleValued().contains(key)) {
      exclusions.add(new Exclusion(true, key));
    }
    return exclusions;
  }

  /** The source and the target of a merge count as one tag, so they do not exclude each other. */
  static boolean excludeEachOther(Tag first, Tag second, TenantPolicy policy) {
    return !Collections.disjoint(of(first, policy), of(second, policy))
        && !finalId(first).equals(finalId(second));
  }

  /** Whether the draft takes a tag out of a set in which a rule's tag may have been displaced. */
  static boolean mayFreeDisplacedTags(Draft draft) {
    if (draft.stored().tenant().isSystem()) {
      // The rules and the policy of any tenant may be affected.
      return draft.tagChanges().stream().anyMatch(Groups::leavesGroupOrKey);
    }
    TenantPolicy policy = draft.stored().policy();
    Set<Exclusion> left = new HashSet<>();
    for (Change<Tag> change : draft.tagChanges()) {
      Tag before = change.before();
      if (before != null) {
        of(before, policy).stream()
            .filter(each -> !of(change.latest(), policy).contains(each))
            .forEach(left::add);
      }
    }
    return !left.isEmpty()
        && ruleTags(draft).anyMatch(tag -> !Collections.disjoint(of(tag, policy), left));
  }

  /** The same, for a new policy. */
  static boolean mayFreeDisplacedTags(Draft draft, TenantPolicy next) {
    TenantPolicy policy = draft.stored().policy();
    return !next.singleValued().containsAll(policy.singleValued())
        && ruleTags(draft).anyMatch(tag -> !of(tag, next).containsAll(of(tag, policy)));
  }

  private static boolean leavesGroupOrKey(Change<Tag> change) {
    Tag before = change.before();
    return before != null
        && Stream.<Function<Tag, @Nullable String>>of(Tag::groupKey, tag -> tag.name().key())
            .anyMatch(
                part ->
                    part.apply(before) != null
                        && !Objects.equals(part.apply(before), part.apply(change.latest())));
  }

  private static Stream<Tag> ruleTags(Draft draft) {
    Records stored = draft.stored();
    return stored
        .tags(
            stored.rules().stream()
                .map(LiveRule::rule)
                .filter(Rule::isStanding)
                .map(rule -> rule.action().tag())
                .toList())
        .values()
        .stream();
  }

  private static TagId finalId(Tag tag) {
    return requireNonNullElse(tag.mergingInto(), tag.id());
  }
}
