package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.search.Condition;
import dev.tagyard.port.Bound;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The AND, OR and NOT of sources. Every operand is sought from the same position, because one scan
 * may be an operand in several places. The merge seeks again until they all agree.
 */
final class CompositeSources {
  private CompositeSources() {}

  /**
   * The source of a condition, or of its negation. It pushes NOT down to the tags, so that {@code
   * NOT (NOT a OR b)} can still seek by a's scan.
   */
  static Source of(
      KeyOrder keyOrder,
      Condition condition,
      boolean negated,
      Function<Condition.Term, Source> sourceOf) {
    if (condition instanceof Condition.Term term) {
      Source source = sourceOf.apply(term);
      return negated ? new Not(source) : source;
    }
    if (condition instanceof Condition.Not not) {
      return of(keyOrder, not.operand(), !negated, sourceOf);
    }
    List<Source> operands =
        (condition instanceof Condition.And and
                ? and.operands()
                : ((Condition.Or) condition).operands())
            .stream().map(each -> of(keyOrder, each, negated, sourceOf)).toList();
    return (condition instanceof Condition.And) != negated
        ? new All(keyOrder, operands)
        : new Any(keyOrder, operands);
  }

  record All(KeyOrder keyOrder, List<Source> operands) implements Source {
    @Override
    public Bound seek(Bound at) {
      Bound furthest = at;
      for (Source operand : operands) {
        furthest = keyOrder.later(furthest, operand.seek(at));
      }
      return furthest;
    }

    @Override
    public boolean holds(Bound at) {
      return operands.stream().allMatch(operand -> operand.holds(at));
    }

    @Override
    public Stream<ScanSource> scans() {
      return operands.stream().flatMap(Source::scans);
    }
  }

  record Any(KeyOrder keyOrder, List<Source> operands) implements Source {
    @Override
    public Bound seek(Bound at) {
      Bound nearest = KeyOrder.END;
      for (Source operand : operands) {
        Bound next = operand.seek(at);
        nearest = keyOrder.compare(next, nearest) < 0 ? next : nearest;
      }
      return nearest;
    }

    @Override
    public boolean holds(Bound at) {
      return operands.stream().anyMatch(operand -> operand.holds(at));
    }

    @Override
    public Stream<ScanSource> scans() {
      return operands.stream().flatMap(Source::scans);
    }
  }

  record Not(Source operand) implements Source {
    @Override
    public Bound seek(Bound at) {
      return at;
    }

    @Override
    public boolean holds(Bound at) {
      return !operand.holds(at);
    }

    @Override
    public Stream<ScanSource> scans() {
      return operand.scans();
    }
  }
}
