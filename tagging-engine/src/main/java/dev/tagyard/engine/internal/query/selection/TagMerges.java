package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The merges that a tenant has accepted and not finished. Until one ends, its target's taggings are
 * stored under two tags. Merges never form a chain: a target is not itself being merged away.
 *
 * @param targets the target of each tag that is being merged away
 */
public record TagMerges(Map<TagId, TagId> targets) {
  public static final TagMerges NONE = new TagMerges(Map.of());

  public TagMerges {
    targets = Map.copyOf(targets);
  }

  /** These merges, and those that the tags' own records show. */
  public TagMerges including(Collection<Tag> tags) {
    Map<TagId, TagId> all = new HashMap<>(targets);
    for (Tag tag : tags) {
      TagId target = tag.mergingInto();
      if (target != null) {
        all.putIfAbsent(tag.id(), target);
      }
    }
    return new TagMerges(all);
  }

  /** The tag that this one is being merged into, or else itself. */
  public TagId targetOf(TagId tag) {
    return targets.getOrDefault(tag, tag);
  }

  /** The tags that are being merged into this one. */
  public List<TagId> sourcesOf(TagId target) {
    return targets.keySet().stream().filter(tag -> target.equals(targets.get(tag))).toList();
  }

  /** All the tags of the merge that this tag is part of, or just the tag if there is none. */
  public List<TagId> membersOf(TagId tag) {
    TagId target = targetOf(tag);
    return Stream.concat(sourcesOf(target).stream(), Stream.of(target)).toList();
  }
}
