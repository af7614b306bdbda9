package dev.tagyard.engine.internal.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.merge.Axis;
import dev.tagyard.engine.internal.merge.Source;
import dev.tagyard.engine.internal.selection.Selection;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The taggers of listed entities that have few tags and many taggers. An entity's taggings of one
 * tag are in tagger order, so a page merges one scan for each and need not read them all.
 */
final class Crowd {
  /** What it costs to open a scan, in keys. */
  private static final long SCAN_COST = 32;

  private record Taggers(EntityRef entity, TagId tag, Source source) {}

  private final Axis axis;
  private final List<Taggers> scans = new ArrayList<>();

  Crowd(Axis axis, List<EntitySummary> summaries) {
    this.axis = axis;
    for (EntitySummary summary : summaries) {
      EntityRef entity = summary.entity();
      for (TagId tag : summary.activeTags()) {
        Range range = Range.of(Scan.OF_ENTITY, entity.type().value(), entity.id(), tag.value());
        scans.add(new Taggers(entity, tag, axis.scan(range)));
      }
    }
  }

  /** Whether merging is the cheaper way to a page. It takes every key for an active tagging. */
  static boolean isOn(List<EntitySummary> summaries, int limit) {
    List<Tally> tallies =
        summaries.stream().flatMap(summary -> summary.tallies().values().stream()).toList();
    return tallies.size() <= Limits.NAMES_PER_CONDITION
        && tallies.stream().mapToLong(Tally::stored).sum() > tallies.size() * (SCAN_COST + limit)
        && summaries.stream().allMatch(TaggersOfEntities::isWhollyActive);
  }

  Source selected(Selection selection) {
    List<Source> needed = new ArrayList<>();
    needed.add(anyOf(scan -> true));
    needed.add(
        Source.satisfying(
            axis, selection.condition(), tag -> anyOf(scan -> tag.equals(scan.tag()))));
    if (selection.required() > 0) {
      for (EntityRef entity : selection.scope().entities()) {
        needed.add(anyOf(scan -> scan.entity().equals(entity)));
      }
    }
    Set<TagId> only = selection.only();
    if (only != null) {
      needed.add(Source.not(anyOf(scan -> !only.contains(scan.tag()))));
    }
    return Source.all(axis, needed);
  }

  private Source anyOf(Predicate<Taggers> chosen) {
    return Source.any(axis, scans.stream().filter(chosen).map(Taggers::source).toList());
  }
}
