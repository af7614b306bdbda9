package dev.tagyard.domain.decision;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.rule.Action;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.RuleCycle;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Evaluates rules' queries on one entity's tags. */
final class Segments {
  private final EntityDraft entity;
  private final Lineages lineages;

  Segments(EntityDraft entity) {
    this.entity = entity;
    this.lineages = Lineages.in(entity.draft());
  }

  /** Whether the draft's changes to tags can change which entities match a rule's query. */
  static boolean mayChange(Draft draft) {
    List<Change<Tag>> changes =
        draft.tagChanges().stream().filter(Segments::changesMeaning).toList();
    if (changes.isEmpty() || draft.stored().tenant().isSystem()) {
      return !changes.isEmpty(); // The rules of any tenant may be affected.
    }
    var before = new Lineages(draft.stored()::tags, draft.stored()::mergeSources);
    var after = Lineages.in(draft);
    return draft.stored().rules().stream()
        .map(LiveRule::matches)
        .filter(Objects::nonNull)
        .flatMap(Condition::terms)
        .anyMatch(
            term ->
                changes.stream()
                    .map(change -> change.latest().id())
                    .anyMatch(tag -> before.covers(term, tag) != after.covers(term, tag)));
  }

  /** Whether the entity matches the rule's query, if it has one. */
  boolean holds(LiveRule live) {
    Condition query = live.matches();
    if (query == null) {
      return true;
    }
    lineages.load(entity.tags());
    List<TagId> held = tagsWithout(hiddenFrom(live));
    return matches(query, held)
        && (!matches(query, List.of()) || isCandidate())
        && matches(query, survivors(live, held));
  }

  private boolean matches(Condition query, List<TagId> tags) {
    return query.holds(term -> tags.stream().anyMatch(tag -> lineages.covers(term, tag)));
  }

  /**
   * The tags that a segment's own would leave in place. One that pushed out a tag that it needs
   * would then withdraw, and the entity would have lost both.
   */
  private List<TagId> survivors(LiveRule live, List<TagId> held) {
    if (!live.isSegment()
        || !(live.rule().action() instanceof Action.ApplyTag<TagId> apply)
        || entity.has(apply.tag())) {
      return held;
    }
    Draft draft = entity.draft();
    Tag own = draft.tags(List.of(apply.tag())).get(apply.tag());
    return draft.tags(held).values().stream()
        .filter(tag -> own == null || !Groups.excludeEachOther(own, tag, draft.stored().policy()))
        .map(Tag::id)
        .toList();
  }

  /** Whether one rule's query has a term that stands for the other's tag. */
  boolean dependsOn(LiveRule live, LiveRule other) {
    Condition query = live.matches();
    return query != null && lineages.mentions(query, other.rule().action().tag());
  }

  /**
   * As in a search, it needs a state or a tag. Segments' own do not count, or two that use NOT
   * would keep each other on.
   */
  private boolean isCandidate() {
    return entity.state() != null
        || !tagsWithout(
                entity.draft().stored().rules().stream().filter(LiveRule::isSegment).toList())
            .isEmpty();
  }

  /**
   * The rule, and those that depend on it. A move can put them in a cycle, in which their tags
   * would keep each other on.
   */
  private Collection<LiveRule> hiddenFrom(LiveRule live) {
    List<LiveRule> rules =
        entity.draft().stored().rules().stream()
            .filter(other -> other.rule().entityTypes().allows(entity.ref().type()))
            .toList();
    boolean readsAnotherRule =
        rules.stream()
            .anyMatch(other -> entity.has(other.rule().action().tag()) && dependsOn(live, other));
    return readsAnotherRule
        ? RuleCycle.withDependents(live, rules, lineages::mentions)
        : List.of(live);
  }

  /** The tags that the entity would have without these rules' taggings. */
  private List<TagId> tagsWithout(Collection<LiveRule> rules) {
    List<TaggingKey> keys =
        rules.stream()
            .map(live -> new TaggingKey(entity.ref(), live.rule().action().tag(), live.tagger()))
            .filter(key -> entity.has(key.tag()))
            .toList();
    Map<TagId, Long> hidden =
        entity.draft().taggings(keys).values().stream()
            .filter(Tagging::isActive)
            .collect(Collectors.groupingBy(Tagging::tag, Collectors.counting()));
    return entity.tags().stream()
        .filter(tag -> entity.tally(tag).active() > hidden.getOrDefault(tag, 0L))
        .toList();
  }

  private static boolean changesMeaning(Change<Tag> change) {
    Tag before = change.before();
    Tag after = change.after();
    return before != null
        && after != null
        && !(before.names().equals(after.names())
            && Objects.equals(before.parent(), after.parent())
            && Objects.equals(before.groupKey(), after.groupKey())
            && Objects.equals(before.value(), after.value()));
  }
}
