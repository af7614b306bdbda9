package dev.tagyard.domain.decision;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Cause;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides the deletion of a tag, or its merge into another. The tag is marked at once. A job then
 * {@linkplain #handOver moves its children}, {@linkplain EntityDecisions#retire updates each
 * entity}, and finally {@linkplain #finish removes the tag}.
 */
public final class Retirement {
  private Retirement() {}

  /** Marks the tag as being deleted, and returns it. */
  public static Tag beginDeleting(Draft draft, TagRef ref, Actor actor) {
    Tag tag = retirable(draft, ref, Rule::tags);
    return adjust(
        draft, tag, tag.withStatus(TagStatus.DELETING, null), new Origin(actor, Cause.TAG_DELETED));
  }

  /** Marks the tag as being merged, so that new applies go to the target, and returns it. */
  public static Tag beginMerging(Draft draft, TagRef ref, TagRef into, Actor actor) {
    Map<TagRef, Tag> named = draft.tags(List.of(ref, into));
    Tag target = named.get(into);
    if (target != null && target.equals(named.get(ref))) {
      throw Code.INVALID_MERGE.refusal(
          "tag '%s' cannot be merged into itself; name another", target.name());
    }
    Tag source = retirable(draft, ref, Rule::triggerAndAction);
    if (target == null) {
      throw Code.UNKNOWN_TAG.refusal(
          "there is no tag %s to merge into; create it first, or rename the tag",
          Text.quote(into.toString()));
    }
    requireMergeable(draft, source, target);
    if (Hierarchy.isBelow(draft, target, source)) {
      target =
          adjust(draft, target, target.withParent(source.parent()), new Origin(actor, Cause.MERGE));
    }
    if (!Hierarchy.fits(draft, target, draft.subtree(source.id()).height())) {
      throw Code.INVALID_PARENT.refusal(
          "the tags below '%s' would be more than %d deep under '%s'; move them first",
          source.name(), Limits.HIERARCHY_DEPTH, target.name());
    }
    Tag merging = source.withStatus(source.status(), target.id());
    draft.update(source, merging);
    return merging;
  }

  /** As in "merge SciFi into Sci-Fi". */
  public static String summary(Draft draft, Tag retiring) {
    TagId target = retiring.mergingInto();
    return target == null
        ? "delete " + retiring.label()
        : "merge " + retiring.label() + " into " + draft.tag(target).label();
  }

  /**
   * The tenant's rules whose queries name a tag that is being merged away, now naming its target.
   */
  public static List<Rule<TagId>> rulesAfterMerge(Draft draft, Tag source) {
    TagId target = source.mergingInto();
    return target == null
        ? List.of()
        : draft.stored().rules().stream()
            .map(LiveRule::rule)
            .filter(rule -> rule.tags().contains(source.id()))
            .map(rule -> rule.map(tag -> tag.equals(source.id()) ? target : tag))
            .toList();
  }

  /** Whether it has children that {@link #handOver} has yet to move. */
  public static boolean hasChildren(Draft draft, TagId id) {
    return draft.subtree(id).height() > 0;
  }

  /**
   * Gives some children of a tag to its merge's target, or to its parent if it is being deleted.
   * Those that no longer fit under a target that has since been moved go to the parent too.
   */
  public static void handOver(Draft draft, TagId id, List<TagId> children, Actor job) {
    draft.tags(children); // One fetch for them all.
    draft.subtrees(children);
    for (TagId each : children) {
      Tag child = draft.find(each).filter(found -> id.equals(found.parent())).orElse(null);
      if (child != null) {
        Tag tag = draft.tag(id);
        TagId target = tag.mergingInto();
        boolean fits =
            target != null
                && Hierarchy.obstacle(draft, child, draft.subtree(each), draft.tag(target))
                    .isEmpty();
        adjust(
            draft,
            child,
            child.withParent(fits ? target : tag.parent()),
            new Origin(job, target == null ? Cause.TAG_DELETED : Cause.MERGE));
      }
    }
  }

  /**
   * Removes a tag that has no taggings or children left. In a merge, its names become aliases of
   * the target.
   */
  public static void finish(Draft draft, TagId id, Actor job) {
    Tag tag = draft.tag(id);
    draft.update(tag, null);
    if (tag.mergingInto() == null) {
      draft.emit(EventType.TAG_DELETED, tag, job);
      return;
    }
    Tag target = TagMerger.targetOf(draft, tag);
    draft.emit(draft.now(), job, new Fact.TagMerged(tag, draft.parentOf(tag), TagBrief.of(target)));
    // The target may have been given more aliases since the merge was checked.
    List<TagName> aliases =
        Stream.concat(target.aliases().stream(), tag.names().stream())
            .limit(Limits.ALIASES_PER_TAG)
            .toList();
    TagDecisions.change(draft, target, target.withAliases(aliases), job);
  }

  /** Changes a tag's parent or status, with an event from which an undo can change it back. */
  static Tag adjust(Draft draft, Tag current, Tag next, Origin origin) {
    draft.update(current, next);
    draft.emit(
        draft.now(),
        origin.actor(),
        new Fact.TagAdjusted(
            next, draft.parentOf(next), origin.cause(), current.parent(), current.archived()));
    return next;
  }

  private static Tag retirable(
      Draft draft, TagRef ref, Function<Rule<TagId>, List<TagId>> neededTags) {
    Tag tag = TagDecisions.own(draft, ref);
    if (tag.kind() == TagKind.SYSTEM) {
      throw Code.FORBIDDEN.refusal(
          "'%s' is a system tag, and is never deleted or merged away; archive it", tag.name());
    }
    userOf(draft, tag, neededTags)
        .ifPresent(
            user -> {
              throw Code.TAG_IN_USE.refusal("tag '%s' is named by %s", tag.name(), user);
            });
    return tag;
  }

  /** What keeps a tag from being retired, and what to do about that. */
  static Optional<String> userOf(
      Draft draft, Tag tag, Function<Rule<TagId>, List<TagId>> neededTags) {
    Records stored = draft.stored();
    return stored.rules().stream()
        .filter(live -> neededTags.apply(live.rule()).contains(tag.id()))
        .map(live -> "the rule '" + live.qualifiedName() + "'; change or delete that first")
        .findFirst()
        .or(
            () ->
                stored
                    .webhookNaming(tag.id())
                    .map(id -> "the webhook " + id + "; change or delete that first"))
        .or(
            () ->
                stored
                    .jobNaming(tag.id())
                    .map(id -> "the running job " + id + "; wait until it is done"));
  }

  private static void requireMergeable(Draft draft, Tag source, Tag target) {
    if (target.archived() || target.retiring()) {
      throw Code.INVALID_MERGE.refusal(
          "tag '%s' is archived or being merged away; merge into a tag that takes new taggings",
          target.name());
    }
    if (target.aliases().size() + source.names().size() > Limits.ALIASES_PER_TAG) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "the merge would give '%s' more than %d aliases; drop some first",
          target.name(), Limits.ALIASES_PER_TAG);
    }
    if (!target.entityTypes().isAny()) {
      TagDecisions.excludedTypeInUse(draft, source.id(), target.entityTypes())
          .ifPresent(
              type -> {
                throw Code.INVALID_MERGE.refusal(
                    "'%s' has taggings on the type '%s', which '%s' excludes; allow that type first",
                    source.name(), type, target.name());
              });
    }
  }
}
