package dev.tagyard.engine.internal.query;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.query.scan.Axis;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The taggers of listed entities that have few tags and many taggers. An entity's taggings of one
 * tag are in tagger order, so a page merges one scan for each and need not read them all.
 */
final class Crowd {
  /** What it costs to open a scan, in keys. */
  private static final long SCAN_COST = 32;

  private static final int MOST_SCANS = Limits.NAMES_PER_CONDITION;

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
  static boolean isOn(List<EntitySummary> summaries, Condition condition, int limit) {
    List<Tally> tallies =
        summaries.stream().flatMap(summary -> summary.tallies().values().stream()).toList();
    return tallies.size() <= MOST_SCANS
        && scansAskedBy(condition, summaries) <= MOST_SCANS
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

  /** Each step of a merge asks a scan as often as the condition names its tag. */
  private static long scansAskedBy(Condition condition, List<EntitySummary> summaries) {
    Map<TagRef, Long> scansOfTag =
        summaries.stream()
            .flatMap(summary -> summary.tallies().keySet().stream())
            .collect(groupingBy(tag -> tag, counting()));
    return condition.tags().mapToLong(tag -> scansOfTag.getOrDefault(tag, 0L)).sum();
  }

  private Source anyOf(Predicate<Taggers> chosen) {
    return Source.any(axis, scans.stream().filter(chosen).map(Taggers::source).toList());
  }
}
