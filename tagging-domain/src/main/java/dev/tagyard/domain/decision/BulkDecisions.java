package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Decides a {@link Bulk} change: whether it may start, and what it does to each entity. */
public final class BulkDecisions {
  private static final int TAGS_IN_SUMMARY = 3;

  private BulkDecisions() {}

  /**
   * Refuses a change that every entity would refuse, and changes nothing.
   *
   * @return the ids of the tags that it names and that exist
   */
  public static Map<TagRef, TagId> accept(Draft draft, Bulk bulk, Actor caller) {
    Map<TagRef, TagId> ids = idsOf(draft, bulk.tags());
    if (bulk.naming(ids).operation() instanceof Apply apply) {
      ApplyDecision.requireValid(draft, apply, caller);
    }
    return ids;
  }

  /** As in "apply Hot Lead". It leaves the filter out, which may name entities and taggers. */
  public static String summary(Draft draft, Bulk bulk) {
    List<TagSpelling> all = bulk.operation().tags();
    List<TagSpelling> first = all.stream().limit(TAGS_IN_SUMMARY).toList();
    Map<TagRef, Tag> known = draft.tags(first.stream().map(TagSpelling::ref).toList());
    return (bulk.operation() instanceof Apply ? "apply " : "remove ")
        + first.stream()
            .map(
                tag ->
                    Optional.ofNullable(known.get(tag.ref())).map(Tag::label).orElse(tag.typed()))
            .collect(joining(", "))
        + (all.size() > first.size() ? " and " + (all.size() - first.size()) + " more" : "");
  }

  /** Makes the change if the entity matches its filter now. Returns whether that changed it. */
  public static boolean decide(Draft draft, EntityRef entity, Bulk bulk, Actor job) {
    int events = draft.events().size();
    if (matches(new EntityDraft(draft, entity), bulk.filter())) {
      EntityDecisions.decide(draft, entity, bulk.operation(), job);
    }
    return draft.events().size() > events;
  }

  private static boolean matches(EntityDraft entity, Search search) {
    List<Tagger> taggers = search.scope().taggers();
    List<List<TagId>> sources =
        taggers.isEmpty()
            ? List.of(entity.tags().stream().filter(entity::has).toList())
            : activeTagsByTagger(entity, taggers);
    Set<TagId> tags = sources.stream().flatMap(List::stream).collect(toSet());
    boolean isCandidate =
        search.candidates() != null
            || !tags.isEmpty()
            || (taggers.isEmpty() && entity.state() != null);
    boolean lacksTagger =
        search.needsEveryTagger() && !taggers.isEmpty() && sources.contains(List.<TagId>of());
    return isCandidate && !lacksTagger && satisfies(entity.draft(), tags, search.criteria());
  }

  private static List<List<TagId>> activeTagsByTagger(EntityDraft entity, List<Tagger> taggers) {
    Collection<Tagging> found =
        entity
            .draft()
            .taggings(
                entity.tags().stream()
                    .filter(entity::has)
                    .flatMap(
                        tag ->
                            taggers.stream()
                                .map(tagger -> new TaggingKey(entity.ref(), tag, tagger)))
                    .toList())
            .values();
    return taggers.stream()
        .map(
            tagger ->
                found.stream()
                    .filter(tagging -> tagging.isActive() && tagging.tagger().equals(tagger))
                    .map(Tagging::tag)
                    .toList())
        .toList();
  }

  private static boolean satisfies(Draft draft, Set<TagId> tags, Criteria given) {
    // A tag that did not exist when the change was accepted is still known only by name.
    Map<TagRef, TagId> ids = idsOf(draft, given.tags().filter(TagName.class::isInstance).toList());
    Criteria criteria =
        ids.isEmpty() ? given : given.naming(ref -> ids.containsKey(ref) ? ids.get(ref) : ref);
    Lineages lineages = Lineages.in(draft).load(tags);
    Predicate<TagId> isAllowed =
        tag ->
            criteria.all().stream()
                .anyMatch(named -> lineages.covers(new Condition.Has(named), tag));
    return criteria
            .condition()
            .holds(term -> tags.stream().anyMatch(tag -> lineages.covers(term, tag)))
        && (!criteria.exact() || tags.stream().allMatch(isAllowed));
  }

  /** A tag that is being merged away stands for its target, which outlives it. */
  private static Map<TagRef, TagId> idsOf(Draft draft, List<TagRef> refs) {
    Map<TagRef, TagId> ids = new HashMap<>();
    draft
        .tags(refs)
        .forEach((ref, tag) -> ids.put(ref, requireNonNullElse(tag.mergingInto(), tag.id())));
    return ids;
  }
}
