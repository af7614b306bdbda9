package dev.tagyard.engine.internal.query;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tally;
import dev.tagyard.engine.internal.query.scan.KeyOrder;
import dev.tagyard.engine.internal.query.scan.Source;
import dev.tagyard.engine.internal.query.selection.Selection;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import java.util.ArrayList;
import java.util.List;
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
  static boolean isWorthwhile(List<EntitySummary> summaries, Selection selection, int limit) {
    List<Tally> tallies =
        summaries.stream().flatMap(summary -> summary.tallies().values().stream()).toList();
    return tallies.size() <= MAX_SCANS
        && seeksPerStep(selection, summaries) <= MAX_SCANS
        && tallies.stream().mapToLong(Tally::stored).sum() > tallies.size() * (SCAN_COST + limit)
        && summaries.stream().allMatch(TaggersOfEntities::allActive);
  }

  Source selected(Selection selection) {
    List<Source> needed = new ArrayList<>();
    needed.add(anyOf(scan -> true));
    needed.add(
        Source.satisfying(
            keyOrder,
            selection.condition(),
            term -> anyOf(scan -> selection.tagsOf(term).contains(scan.tag()))));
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
  private static long seeksPerStep(Selection selection, List<EntitySummary> summaries) {
    List<TagId> scanned =
        summaries.stream().flatMap(summary -> summary.tallies().keySet().stream()).toList();
    return selection
        .condition()
        .terms()
        .mapToLong(term -> scanned.stream().filter(selection.tagsOf(term)::contains).count())
        .sum();
  }

  private Source anyOf(Predicate<Taggers> chosen) {
    return Source.any(keyOrder, scans.stream().filter(chosen).map(Taggers::source).toList());
  }
}
