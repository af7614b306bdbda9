package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.search.Condition;
import dev.tagyard.port.Bound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An ordered set of members, of which only a part may have been read so far. Callers must never
 * move backwards.
 */
public interface Source {
  /** The first position, from {@code at} on, that what has been read so far does not rule out. */
  Bound seek(Bound at);

  /** Whether the member just after {@code at} is in the set. Every scan must have read that far. */
  boolean holds(Bound at);

  /** The scans that it reads. */
  Stream<ScanSource> scans();

  /** The members of all of these; with none, every member. */
  static Source all(KeyOrder keyOrder, List<? extends Source> sources) {
    return new CompositeSources.All(keyOrder, List.copyOf(sources));
  }

  /** The members of any of these. */
  static Source any(KeyOrder keyOrder, List<? extends Source> sources) {
    return new CompositeSources.Any(keyOrder, List.copyOf(sources));
  }

  /** The complement. It proposes no members, so it must be intersected with a source that does. */
  static Source not(Source source) {
    return new CompositeSources.Not(source);
  }

  /**
   * The members that satisfy a condition, with one source for each term however often it is named.
   */
  static Source satisfying(
      KeyOrder keyOrder, Condition condition, Function<Condition.Term, Source> sourceOf) {
    Map<Condition.Term, Source> sources = new HashMap<>();
    return CompositeSources.of(
        keyOrder, condition, false, term -> sources.computeIfAbsent(term, sourceOf));
  }
}
