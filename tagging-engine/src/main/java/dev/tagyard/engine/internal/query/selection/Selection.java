package dev.tagyard.engine.internal.query.selection;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TimeRange;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Filter}, with the tags that each of its terms stands for.
 *
 * @param wanted the terms that the condition asks for
 * @param only if not null, a match may have no other tags in scope
 * @param applied only taggings that were applied in this time are in scope
 * @param required how many of the scope's taggers must have tagged a matching entity, or how many
 *     of its entities a matching tagger must have tagged
 */
public record Selection(
    Condition condition,
    Map<Condition.Term, TagSet> terms,
    Set<Condition.Term> wanted,
    @Nullable Set<TagId> only,
    Scope scope,
    TimeRange applied,
    int required) {
  private static final int FEW_TAGS = 64;

  /** Takes a condition whose terms name tags by id, and stand for no others. */
  public static Selection of(Condition condition, Scope scope) {
    Map<Condition.Term, TagSet> terms = new HashMap<>();
    condition
        .terms()
        .forEach(
            term -> terms.put(term, new TagSet(Set.of((TagId) ((Condition.Named) term).tag()))));
    return new Selection(condition, terms, Set.of(), null, scope, TimeRange.ALWAYS, 0);
  }

  public TagSet tagsOf(Condition.Term term) {
    return requireNonNull(terms.get(term));
  }

  /** Whether a candidate matches, given its tags in scope and its number of taggers or entities. */
  public boolean admits(Set<TagId> kept, int sources) {
    return sources >= required
        && (only == null || only.containsAll(kept))
        && condition.holds(term -> tagsOf(term).containsAny(kept));
  }

  /** Whether the condition asks for the tag. */
  public boolean wants(TagId tag) {
    return wanted.stream().anyMatch(term -> tagsOf(term).contains(tag));
  }

  /** Whether the condition can hold with none of its tags, so their scans would miss matches. */
  public boolean holdsWithoutTags() {
    return condition.holds(term -> false);
  }

  /** Whether an entity that has a state is a candidate even with no tagging in scope. */
  public boolean includesUntagged() {
    return scope.taggers().isEmpty();
  }

  /** Whether its terms stand for too many tags to scan each. */
  public boolean isWide() {
    return terms.values().stream().mapToLong(tags -> tags.ids().size()).sum()
        > Math.max(FEW_TAGS, 2L * terms.size());
  }
}
