package dev.tagyard.engine.internal.query.selection;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The merges that a tenant has accepted and not finished. Until one ends, its target's taggings are
 * stored under two tags. Merges never form a chain: a target is not itself being merged away.
 */
public final class TagMerges {
  public static final TagMerges NONE = new TagMerges(Map.of());

  private final Map<TagId, TagId> targets;
  private final Map<TagId, List<TagId>> sources;

  public TagMerges(Map<TagId, TagId> targets) {
    this.targets = Map.copyOf(targets);
    this.sources = targets.keySet().stream().collect(Collectors.groupingBy(this::targetOf));
  }

  /** The target of each tag that is being merged away. */
  public Map<TagId, TagId> targets() {
    return targets;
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
    return all.size() == targets.size() ? this : new TagMerges(all);
  }

  /** The tag that this one is being merged into, or else itself. */
  public TagId targetOf(TagId tag) {
    return targets.getOrDefault(tag, tag);
  }

  /** The tags that are being merged into this one. */
  public List<TagId> sourcesOf(TagId target) {
    return sources.getOrDefault(target, List.of());
  }

  /** All the tags of the merge that this tag is part of, or just the tag if there is none. */
  public List<TagId> membersOf(TagId tag) {
    TagId target = targetOf(tag);
    return sourcesOf(target).isEmpty()
        ? List.of(tag)
        : Stream.concat(sourcesOf(target).stream(), Stream.of(target)).toList();
  }
}
