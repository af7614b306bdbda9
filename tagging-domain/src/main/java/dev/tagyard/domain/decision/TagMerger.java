package dev.tagyard.domain.decision;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Moves an entity's taggings from a tag that is being merged away to its target. */
final class TagMerger {
  private TagMerger() {}

  /**
   * Replaces each tag that is being merged away with its target, and removes duplicates. The
   * entity's taggings of such a tag are moved first, so a write sees the merge as already done.
   */
  static List<Tag> redirect(EntityDraft entity, Collection<Tag> tags, Actor actor) {
    Map<TagId, Tag> targets = new LinkedHashMap<>();
    for (Tag tag : tags) {
      Tag target = targetOf(entity.draft(), tag);
      if (!target.id().equals(tag.id())) {
        var origin = new Origin(actor, Cause.MERGE);
        entity.takeAll(List.of(tag.id()), (on, moving) -> move(on, moving, target.id(), origin));
      }
      targets.putIfAbsent(target.id(), target);
    }
    return List.copyOf(targets.values());
  }

  /** These tags, plus those on the entity that are being merged into the same targets. */
  static List<Tag> withSources(EntityDraft entity, Collection<Tag> tags) {
    Set<TagId> targets =
        tags.stream().map(tag -> targetOf(entity.draft(), tag).id()).collect(toSet());
    Stream<Tag> sources =
        entity.draft().tags(entity.tags()).values().stream()
            .filter(tag -> targets.contains(tag.mergingInto()))
            .sorted(comparing(Tag::id));
    return Stream.concat(tags.stream(), sources).toList();
  }

  static Tag targetOf(Draft draft, Tag tag) {
    TagId target = tag.mergingInto();
    return target == null ? tag : draft.tag(target);
  }

  private static void move(EntityDraft entity, List<Tagging> moving, TagId target, Origin origin) {
    Map<TaggingKey, Tagging> staying =
        entity.draft().taggings(moving.stream().map(each -> each.movedTo(target).key()).toList());
    entity.remove(moving, origin);
    // Bypasses TaggingWriter: like adding a tag to a group, a merge displaces no tagging.
    for (Tagging tagging : moving) {
      Tagging moved = tagging.movedTo(target);
      Tagging there = staying.get(moved.key());
      if (there == null) {
        entity.put(EventType.TAGGING_APPLIED, null, moved, origin);
        continue;
      }
      JsonText metadata =
          entity.draft().json().join(there.metadata(), moved.metadata(), Limits.METADATA_BYTES);
      Tagging joined = JoinedTagging.of(moved, there, metadata, entity.time());
      if (!joined.equals(there)) {
        entity.put(EventType.TAGGING_UPDATED, there, joined, origin);
      }
    }
  }
}
