package dev.tagyard.domain.decision;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.Text;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a tagging: checks that it is allowed, and removes the other tags of its group. */
final class TaggingWriter {
  private TaggingWriter() {}

  /**
   * Writes a tagging that a caller or a rule asks for. If it is refused, nothing has been written.
   */
  static void write(
      EntityDraft entity, Tag tag, @Nullable Tagging current, Tagging next, Origin origin) {
    if (next.equals(current)) {
      return;
    }
    boolean isNew =
        current == null || (current.status() == Status.ENDED && next.status() != Status.ENDED);
    if (isNew) {
      requireAllowed(entity, tag);
    }
    List<TagId> displaced = displaced(entity, tag, current, next);
    if (current == null) {
      requireRoom(entity, tag, displaced);
    }
    entity.removeActive(displaced, origin.because(Cause.GROUP));
    entity.put(
        isNew ? EventType.TAGGING_APPLIED : EventType.TAGGING_UPDATED, current, next, origin);
  }

  /** Writes a tagging that was allowed earlier, and is now starting. */
  static void writeUnchecked(
      EntityDraft entity, EventType type, @Nullable Tagging current, Tagging next, Origin origin) {
    Tag tag = entity.draft().tag(next.tag());
    entity.removeActive(displaced(entity, tag, current, next), origin.because(Cause.GROUP));
    entity.put(type, current, next, origin);
  }

  private static void requireAllowed(EntityDraft entity, Tag tag) {
    TenantPolicy policy = entity.draft().stored().policy();
    EntityType type = entity.ref().type();
    policy.requireType(type);
    if (tag.kind() == TagKind.CUSTOM) {
      policy.requireCustomTags(tag.name());
    }
    if (tag.archived()) {
      throw Code.TAG_ARCHIVED.refusal(
          "tag '%s' is archived and takes no new taggings; restore it, or use another", tag.name());
    }
    if (!tag.entityTypes().allows(type)) {
      throw Code.ENTITY_TYPE_NOT_ALLOWED.refusal(
          "tag '%s' is not allowed on the type '%s'; it is for: %s",
          tag.name(), type, tag.entityTypes());
    }
  }

  /** The entity's tags that this one excludes, by its group or its key. */
  static List<TagId> activeTagsOfGroup(EntityDraft entity, Tag tag) {
    TenantPolicy policy = entity.draft().stored().policy();
    if (Groups.of(tag, policy).isEmpty()) {
      return List.of();
    }
    return entity.draft().tags(entity.tags()).values().stream()
        .filter(other -> Groups.excludeEachOther(tag, other, policy))
        .map(Tag::id)
        .filter(entity::has)
        .toList();
  }

  private static List<TagId> displaced(
      EntityDraft entity, Tag tag, @Nullable Tagging current, Tagging next) {
    boolean starts = next.isActive() && (current == null || !current.isActive());
    return starts ? activeTagsOfGroup(entity, tag) : List.of();
  }

  static void requireRoom(EntityDraft entity, Tag tag, List<TagId> displaced) {
    TenantPolicy policy = entity.draft().stored().policy();
    int freed = displaced.stream().map(entity::tally).mapToInt(Tally::active).sum();
    if (entity.taggingCount() - freed >= policy.maxTaggingsPerEntity()) {
      throw full(entity, policy.maxTaggingsPerEntity(), "taggings", "maxTaggingsPerEntity");
    }
    long freedTags =
        displaced.stream()
            .map(entity::tally)
            .filter(tally -> tally.active() == tally.stored())
            .count();
    if (!entity.tags().contains(tag.id())
        && entity.tags().size() - freedTags >= policy.maxTagsPerEntity()) {
      throw full(entity, policy.maxTagsPerEntity(), "tags", "maxTagsPerEntity");
    }
  }

  private static Refusal full(EntityDraft entity, int limit, String what, String field) {
    return Code.LIMIT_EXCEEDED.refusal(
        "%s would have more than %d %s; remove some, or raise the policy's %s",
        Text.quote(entity.ref().toString()), limit, what, field);
  }
}
