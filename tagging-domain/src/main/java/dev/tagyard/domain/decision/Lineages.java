package dev.tagyard.domain.decision;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.TagPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the tags that a tag counts as: itself, the target of its merge, and all above it. */
public final class Lineages {
  private final Function<Collection<TagId>, Map<TagRef, Tag>> source;
  private final Function<TagId, List<TagId>> mergeSources;
  private final Map<TagId, Tag> loaded = new HashMap<>();
  private final Map<TagId, List<Tag>> lineages = new HashMap<>();

  /** {@code mergeSources} gives the tags that are being merged into one. */
  public Lineages(
      Function<Collection<TagId>, Map<TagRef, Tag>> source,
      Function<TagId, List<TagId>> mergeSources) {
    this.source = source;
    this.mergeSources = mergeSources;
  }

  static Lineages in(Draft draft) {
    return new Lineages(draft::tags, draft.stored()::mergeSources);
  }

  /** Reads the lineages of many tags, in one call to the source for each level. */
  Lineages load(Collection<TagId> tags) {
    Set<TagId> level = new HashSet<>(tags);
    while (!loaded.keySet().containsAll(level)) {
      level.removeAll(loaded.keySet());
      Collection<Tag> found = source.apply(level).values();
      found.forEach(tag -> loaded.put(tag.id(), tag));
      level =
          found.stream()
              .map(Lineages::above)
              .filter(Objects::nonNull)
              .collect(Collectors.toCollection(HashSet::new));
    }
    return this;
  }

  /** Whether a term of the query stands for the tag. The query names tags by id. */
  public boolean mentions(Condition query, TagId tag) {
    return query.terms().anyMatch(term -> covers(term, tag));
  }

  /** Whether the term stands for the tag. */
  boolean covers(Condition.Term term, TagId tag) {
    List<Tag> lineage = lineages.computeIfAbsent(tag, this::lineageOf);
    if (term instanceof Condition.Fits fits) {
      return lineage.stream().anyMatch(each -> fits(fits.pattern(), each));
    }
    TagRef named = ((Condition.Named) term).tag();
    return lineage.stream()
        .limit(term instanceof Condition.Only ? 1 : Long.MAX_VALUE)
        .anyMatch(each -> named.equals(each.id()) || named.equals(each.mergingInto()));
  }

  /** A wildcard also sees the names that a merge is about to make aliases. */
  private boolean fits(TagPattern pattern, Tag tag) {
    return pattern.fits(tag)
        || (pattern instanceof TagPattern.Wildcard
            && source.apply(mergeSources.apply(tag.id())).values().stream()
                .anyMatch(pattern::fits));
  }

  /** A merge's target can be moved below its source, so the chain may return to a tag. */
  private List<Tag> lineageOf(TagId id) {
    load(List.of(id));
    List<Tag> lineage = new ArrayList<>();
    for (Tag tag = loaded.get(id);
        tag != null && !lineage.contains(tag);
        tag = loaded.get(above(tag))) {
      lineage.add(tag);
    }
    return lineage;
  }

  private static @Nullable TagId above(Tag tag) {
    return tag.mergingInto() != null ? tag.mergingInto() : tag.parent();
  }
}
