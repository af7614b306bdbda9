package dev.tagyard.domain.decision;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Words;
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
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Cause;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes back what a {@link Retirement} did to tags, and what an earlier undo did to them. Each
 * decision can be repeated without harm.
 */
public final class TagRestoration {
  private TagRestoration() {}

  /**
   * A tag as it was when it was deleted or merged away.
   *
   * @param into the merge's target, which has had its names since
   */
  public record Retired(Tag tag, @Nullable TagId into, Instant time) {
    /** Empty for any other fact. */
    public static Optional<Retired> of(Fact fact, Instant time) {
      if (fact instanceof Fact.TagMerged merged) {
        return Optional.of(new Retired(merged.tag(), merged.into().id(), time));
      }
      // A deletion archives its tag first, which is taken back last.
      return fact instanceof Fact.TagChanged deleted && deleted.type() == EventType.TAG_DELETED
          ? Optional.of(new Retired(deleted.tag().withStatus(TagStatus.LIVE, null), null, time))
          : Optional.empty();
    }
  }

  /** Refuses unless all of these can have their names back, when they are restored together. */
  public static void requireNamesFree(Draft draft, List<Retired> all) {
    Set<TagId> targets = new HashSet<>();
    all.forEach(each -> Optional.ofNullable(each.into()).ifPresent(targets::add));
    Map<TagRef, Tag> existing = draft.tags(all.stream().map(each -> each.tag().id()).toList());
    draft.tags(all.stream().flatMap(each -> each.tag().names().stream()).toList()); // One fetch.
    Map<TagName, Tag> restored = new HashMap<>();
    for (Retired each : all) {
      if (!existing.containsKey(each.tag().id())) {
        requireNamesFree(draft, each, targets);
        for (TagName name : each.tag().names()) {
          Tag other = restored.put(name, each.tag());
          if (other != null
              && !other.id().equals(each.tag().id())
              && !isLent(name, other, targets)
              && !isLent(name, each.tag(), targets)) {
            throw Code.NAME_TAKEN.refusal(
                "two tags that would be restored had the name '%s'; undo a shorter span", name);
          }
        }
      }
    }
  }

  /** Brings the tag back with its id and names, and under its parent if that can take it. */
  public static void restore(Draft draft, Retired retired, Actor job) {
    Tag tag = retired.tag();
    if (draft.find(tag.id()).isPresent()) {
      return;
    }
    Tag target = Optional.ofNullable(retired.into()).flatMap(draft::find).orElse(null);
    requireNamesFree(draft, retired, target == null ? Set.of() : Set.of(target.id()));
    if (target != null) {
      List<TagName> own =
          target.aliases().stream().filter(name -> !tag.names().contains(name)).toList();
      if (own.size() < target.aliases().size()) {
        TagDecisions.change(draft, target, target.withAliases(own), job);
      }
    }
    Tag placed = tag.withParent(placeFor(draft, tag, tag.parent()));
    draft.create(placed);
    draft.emit(
        draft.now(),
        job,
        new Fact.TagRestored(
            placed, draft.parentOf(placed), target == null ? null : TagBrief.of(target)));
  }

  /**
   * Gives tags their earlier parents or statuses, in this order. One that has moved since stays.
   */
  public static void readjust(Draft draft, List<Fact.TagAdjusted> changes, Actor job) {
    List<TagId> ids = changes.stream().map(change -> change.tag().id()).toList();
    draft.tags(ids); // One fetch for them all.
    draft.subtrees(ids);
    for (Fact.TagAdjusted change : changes) {
      Tag current = draft.find(change.tag().id()).filter(tag -> !tag.retiring()).orElse(null);
      Tag earlier = current == null ? null : earlier(draft, current, change);
      if (current != null && earlier != null && !earlier.equals(current)) {
        Retirement.adjust(draft, current, earlier, new Origin(job, Cause.UNDO));
      }
    }
  }

  /** Deletes or merges again a tag that an undo restored, unless something still uses it. */
  public static void retireAgain(Draft draft, Fact.TagRestored restored, Actor job) {
    Tag tag = draft.find(restored.tag().id()).orElse(null);
    if (tag == null
        || tag.retiring()
        || Retirement.hasChildren(draft, tag.id())
        || !draft.stored().typesTagged(tag.id()).isEmpty()
        || Retirement.userOf(draft, tag, Rule::tags).isPresent()) {
      return;
    }
    Optional.ofNullable(restored.from())
        .flatMap(from -> draft.find(from.id()))
        .filter(target -> !target.retiring())
        .ifPresent(target -> draft.update(tag, tag.withStatus(tag.status(), target.id())));
    Retirement.finish(draft, tag.id(), job);
  }

  private static Tag earlier(Draft draft, Tag current, Fact.TagAdjusted change) {
    TagId parent = change.previousParent();
    if (Objects.equals(parent, change.tag().parent())) {
      return current.withStatus(change.wasArchived() ? TagStatus.ARCHIVED : TagStatus.LIVE, null);
    }
    boolean canReturn =
        Objects.equals(current.parent(), change.tag().parent())
            && Objects.equals(placeFor(draft, current, parent), parent);
    return canReturn ? current.withParent(parent) : current;
  }

  /** The parent, or null if it is gone or cannot take the tag. */
  private static @Nullable TagId placeFor(Draft draft, Tag tag, @Nullable TagId parent) {
    return Optional.ofNullable(parent)
        .flatMap(draft::find)
        .filter(found -> !found.retiring())
        .filter(found -> Hierarchy.obstacle(draft, tag, draft.subtree(tag.id()), found).isEmpty())
        .map(Tag::id)
        .orElse(null);
  }

  private static void requireNamesFree(Draft draft, Retired retired, Set<TagId> targets) {
    Map<TagRef, Tag> owners = draft.tags(retired.tag().names());
    for (TagName name : retired.tag().names()) {
      Tag owner = owners.get(name);
      if (owner != null && !isLent(name, owner, targets) && !wasShadowed(name, owner, retired)) {
        throw Code.NAME_TAKEN.refusal(
            "tag '%s' cannot be restored, since the name '%s' now belongs to the %s tag '%s'; rename that first, or undo the merge that gave it the name",
            retired.tag().name(), name, Words.of(owner.kind()), owner.name());
      }
    }
  }

  /**
   * Whether the tag has the name as an alias, and is the target of a merge that is being undone.
   */
  private static boolean isLent(TagName name, Tag owner, Set<TagId> targets) {
    return targets.contains(owner.id()) && !owner.name().equals(name);
  }

  /** A tenant's tag keeps its name when a system tag is given the same one. */
  private static boolean wasShadowed(TagName name, Tag owner, Retired retired) {
    return owner.kind() == TagKind.SYSTEM
        && owner.name().equals(name)
        && !owner.createdAt().isAfter(retired.time());
  }
}
