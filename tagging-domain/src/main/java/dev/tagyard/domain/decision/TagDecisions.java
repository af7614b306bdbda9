package dev.tagyard.domain.decision;

import static java.util.Comparator.naturalOrder;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.IfMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides the creation and editing of tags. */
public final class TagDecisions {
  private TagDecisions() {}

  public static Tag create(Draft draft, TagEdit edit, Actor actor) {
    Tag tag = edit.create(draft.newTagId(), ownKind(draft), draft.now(), draft.json());
    draft.stored().policy().requireCustomTags(tag.name());
    requireFree(draft, tag.names());
    return add(draft, Hierarchy.place(draft, tag, () -> Subtree.LEAF, edit.givenParent()), actor);
  }

  public static Tag update(Draft draft, TagRef ref, TagEdit edit, IfMatch ifMatch, Actor actor) {
    Tag current = own(draft, ref);
    ifMatch.require("tag '" + current.name() + "'", current.version());
    return update(draft, ref, edit, actor);
  }

  public static Tag update(Draft draft, TagRef ref, TagEdit edit, Actor actor) {
    Tag current = own(draft, ref);
    Tag next =
        Hierarchy.place(
            draft,
            edit.applyTo(current, draft.json()),
            () -> draft.subtree(current.id()),
            edit.givenParent());
    if (next.equals(current)) {
      return current;
    }
    requireFree(
        draft, next.names().stream().filter(name -> !current.names().contains(name)).toList());
    if (current.kind() == TagKind.CUSTOM && !next.entityTypes().covers(current.entityTypes())) {
      requireNarrowable(draft, next);
    }
    return change(draft, current, next, actor);
  }

  /** Creates the tag, or sets the given fields of the one that has its name. */
  public static Tag declare(Draft draft, TagEdit edit, Actor actor) {
    TagName name = edit.nameOfNewTag();
    return draft.find(name).isPresent()
        ? update(draft, name, edit, actor)
        : create(draft, edit, actor);
  }

  /**
   * Whether the draft's changes to tags call for {@link EntityDecisions#refresh} on every entity.
   */
  public static boolean affectsRules(Draft draft) {
    return Segments.mayChange(draft) || mayFreeDisplacedTags(draft);
  }

  /** Whether they can affect even rules with no query, by taking a tag out of a group or a key. */
  public static boolean mayFreeDisplacedTags(Draft draft) {
    return Groups.mayFreeDisplacedTags(draft);
  }

  /** The refusal for a tag that a call is about, and that does not exist. */
  public static Refusal notFound(TagRef ref) {
    return Code.NOT_FOUND.refusal(
        "there is no tag %s; check its spelling", Text.quote(ref.toString()));
  }

  /** The tags that a request names, in its order, created where the policy lets it. */
  static List<Tag> findOrCreate(Draft draft, List<TagSpelling> spellings, Actor actor) {
    Map<TagRef, Tag> known = draft.tags(spellings.stream().map(TagSpelling::ref).toList());
    List<Tag> tags = new ArrayList<>();
    for (TagSpelling spelling : spellings) {
      Tag tag = known.get(spelling.ref());
      tags.add(tag != null ? tag : createOnUse(draft, spelling, actor));
    }
    return tags;
  }

  /** A tag that this tenant may change. */
  static Tag own(Draft draft, TagRef ref) {
    Tag tag = draft.find(ref).orElseThrow(() -> notFound(ref));
    if (tag.kind() != ownKind(draft)) {
      throw Code.FORBIDDEN.refusal(
          "'%s' is a system tag, which no tenant can change; edit it among the system's tags",
          tag.name());
    }
    return tag;
  }

  static Tag change(Draft draft, Tag current, Tag next, Actor actor) {
    draft.update(current, next);
    draft.emit(EventType.TAG_UPDATED, next, actor);
    return next;
  }

  /** A type that has a tagging of the tag, and is not among those allowed. */
  static Optional<EntityType> excludedTypeInUse(Draft draft, TagId tag, EntityTypes allowed) {
    return draft.stored().typesTagged(tag).stream()
        .filter(type -> !allowed.allows(type))
        .min(naturalOrder());
  }

  private static Tag createOnUse(Draft draft, TagSpelling spelling, Actor actor) {
    TenantPolicy policy = draft.stored().policy();
    if (spelling.ref() instanceof TagName name) {
      policy.requireCustomTags(name);
      if (policy.customTags() == CustomTags.OPEN) {
        return add(
            draft,
            Tag.labelled(draft.newTagId(), ownKind(draft), spelling.typed(), draft.now()),
            actor);
      }
    }
    throw Code.UNKNOWN_TAG.refusal(
        "there is no tag %s; check its spelling, or create it first", Text.quote(spelling.typed()));
  }

  private static Tag add(Draft draft, Tag tag, Actor actor) {
    int limit = draft.stored().policy().maxTags();
    if (draft.tagCount() >= limit) {
      throw Code.LIMIT_EXCEEDED.refusal(
          "'%s' would be one more than the limit of %d tags; delete some, or raise the policy's maxTags",
          tag.name(), limit);
    }
    draft.create(tag);
    draft.emit(EventType.TAG_CREATED, tag, actor);
    return tag;
  }

  private static void requireFree(Draft draft, List<TagName> names) {
    Map<TagRef, Tag> owners = draft.tags(names);
    for (TagName name : names) {
      Tag owner = owners.get(name);
      if (owner != null) {
        throw Code.NAME_TAKEN.refusal(
            "the name '%s' belongs to the %s tag '%s'; use that tag, or choose another name",
            name, Words.of(owner.kind()), owner.name());
      }
    }
  }

  private static void requireNarrowable(Draft draft, Tag next) {
    excludedTypeInUse(draft, next.id(), next.entityTypes())
        .ifPresent(
            type -> {
              throw Code.TAG_IN_USE.refusal(
                  "tag '%s' has taggings on the type '%s'; remove them first, or keep that type",
                  next.name(), type);
            });
    draft
        .stored()
        .jobNaming(next.id())
        .ifPresent(
            job -> {
              throw Code.TAG_IN_USE.refusal(
                  "the job %s is working on tag '%s'; narrow its types when that is done",
                  job, next.name());
            });
  }

  private static TagKind ownKind(Draft draft) {
    return draft.stored().tenant().isSystem() ? TagKind.SYSTEM : TagKind.CUSTOM;
  }
}
