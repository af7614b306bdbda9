package dev.tagyard.domain.decision;

import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves an entity's taggings from a tag that is being merged away to its target. */
final class Merging {
  private Merging() {}

  /**
   * The tags that these stand for, each once. For one that is being merged away that is its target,
   * and the entity's taggings of it move there first: so a write sees the merge as already done.
   */
  static List<Tag> redirect(EntityDraft entity, Collection<Tag> tags, Actor actor) {
    Map<TagId, Tag> targets = new LinkedHashMap<>();
    for (Tag tag : tags) {
      Tag target = targetOf(entity.draft(), tag);
      if (!target.id().equals(tag.id())) {
        move(entity, tag.id(), target.id(), new Origin(actor, Cause.MERGE));
      }
      targets.putIfAbsent(target.id(), target);
    }
    return List.copyOf(targets.values());
  }

  static Tag targetOf(Draft draft, Tag tag) {
    TagId target = tag.mergingInto();
    return target == null ? tag : draft.tag(target);
  }

  private static void move(EntityDraft entity, TagId source, TagId target, Origin origin) {
    List<Tagging> moving = entity.taggingsOf(List.of(source));
    if (moving.isEmpty()) {
      return;
    }
    Map<Tagger, Tagging> staying =
        entity.taggingsOf(List.of(target)).stream()
            .collect(toMap(Tagging::tagger, tagging -> tagging));
    entity.remove(moving, origin);
    for (Tagging tagging : moving) {
      Tagging rival = staying.get(tagging.tagger());
      if (rival == null) {
        Placement.force(entity, EventType.TAGGING_APPLIED, null, tagging.movedTo(target), origin);
      } else if (tagging.isActive() && !rival.isActive()) {
        Placement.force(entity, EventType.TAGGING_UPDATED, rival, tagging.movedTo(target), origin);
      }
    }
  }
}
