package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.port.Bound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An ordered set of members, of which only a stretch may have been read. Positions never recede.
 */
public interface Source {
  /** The first position, from {@code at} on, that what has been read so far does not rule out. */
  Bound seek(Bound at);

  /** Whether the member just after {@code at} is in the set. Every scan must have read that far. */
  boolean holds(Bound at);

  /** The scans that it reads. */
  Stream<ScanSource> scans();

  /** The members of all of these; with none, every member. */
  static Source all(Axis axis, List<? extends Source> sources) {
    return new Combined.All(axis, List.copyOf(sources));
  }

  /** The members of any of these. */
  static Source any(Axis axis, List<? extends Source> sources) {
    return new Combined.Any(axis, List.copyOf(sources));
  }

  /** Everything else. It cannot lead a merge, which needs some source to propose members. */
  static Source not(Source source) {
    return new Combined.Not(source);
  }

  /**
   * The members that satisfy a condition, with one source for each tag however often it is named.
   */
  static Source satisfying(Axis axis, Condition condition, Function<TagRef, Source> sourceOf) {
    Map<TagRef, Source> sources = new HashMap<>();
    return Combined.of(axis, condition, tag -> sources.computeIfAbsent(tag, sourceOf));
  }
}
