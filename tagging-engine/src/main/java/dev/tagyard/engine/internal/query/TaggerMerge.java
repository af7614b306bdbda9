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
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lists the taggers of named entities that have few tags and many taggers. An entity's taggings of
 * one tag are stored in tagger order, so a page can merge one scan per entity and tag instead of
 * reading every tagging.
 */
final class TaggerMerge {
  /** What it costs to open a scan, in keys. */
  private static final long SCAN_COST = 32;

  private static final int MAX_SCANS = Limits.NAMES_PER_CONDITION;

  private record Taggers(EntityRef entity, TagId tag, Source source) {}

  private final KeyOrder keyOrder;
  private final List<Taggers> scans = new ArrayList<>();

  TaggerMerge(KeyOrder keyOrder, List<EntitySummary> summaries) {
    this.keyOrder = keyOrder;
    for (EntitySummary summary : summaries) {
      EntityRef entity = summary.entity();
      for (TagId tag : summary.activeTags()) {
        Range range = Range.of(Keyspace.OF_ENTITY, entity.type().value(), entity.id(), tag.value());
        scans.add(new Taggers(entity, tag, keyOrder.scan(range)));
      }
    }
  }

  /**
   * Whether merging is cheaper than reading every tagging. It also requires that all taggings are
   * active, since a key does not show its tagging's status.
   */
  static boolean isWorthwhile(List<EntitySummary> summaries, Condition condition, int limit) {
    List<Tally> tallies =
        summaries.stream().flatMap(summary -> summary.tallies().values().stream()).toList();
    return tallies.size() <= MAX_SCANS
        && seeksPerStep(condition, summaries) <= MAX_SCANS
        && tallies.stream().mapToLong(Tally::stored).sum() > tallies.size() * (SCAN_COST + limit)
        && summaries.stream().allMatch(TaggersOfEntities::allActive);
  }

  Source selected(Selection selection) {
    List<Source> needed = new ArrayList<>();
    needed.add(anyOf(scan -> true));
    needed.add(
        Source.satisfying(
            keyOrder, selection.condition(), tag -> anyOf(scan -> tag.equals(scan.tag()))));
    if (selection.required() > 0) {
      for (EntityRef entity : selection.scope().entities()) {
        needed.add(anyOf(scan -> scan.entity().equals(entity)));
      }
    }
    Set<TagId> only = selection.only();
    if (only != null) {
      needed.add(Source.not(anyOf(scan -> !only.contains(scan.tag()))));
    }
    return Source.all(keyOrder, needed);
  }

  /** How many scans each step of the merge seeks: one per mention of the scan's tag. */
  private static long seeksPerStep(Condition condition, List<EntitySummary> summaries) {
    Map<TagRef, Long> scansOfTag =
        summaries.stream()
            .flatMap(summary -> summary.tallies().keySet().stream())
            .collect(groupingBy(tag -> tag, counting()));
    return condition.tags().mapToLong(tag -> scansOfTag.getOrDefault(tag, 0L)).sum();
  }

  private Source anyOf(Predicate<Taggers> chosen) {
    return Source.any(keyOrder, scans.stream().filter(chosen).map(Taggers::source).toList());
  }
}
