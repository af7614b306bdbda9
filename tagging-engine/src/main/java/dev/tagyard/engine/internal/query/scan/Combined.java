package dev.tagyard.engine.internal.query.scan;

import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.port.Bound;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sources made of others. Each operand is asked from the same position, since one scan may be an
 * operand in several places; the merge asks again until they agree.
 */
final class Combined {
  private Combined() {}

  static Source of(Axis axis, Condition condition, Function<TagRef, Source> sourceOf) {
    if (condition instanceof Condition.And and) {
      return new All(axis, and.operands().stream().map(each -> of(axis, each, sourceOf)).toList());
    }
    if (condition instanceof Condition.Or or) {
      return new Any(axis, or.operands().stream().map(each -> of(axis, each, sourceOf)).toList());
    }
    if (condition instanceof Condition.Not not) {
      return negationOf(axis, not.operand(), sourceOf);
    }
    return sourceOf.apply(((Condition.Has) condition).tag());
  }

  /** Pushes NOT down to the tags, so that {@code NOT (NOT a OR b)} can still leap along a. */
  private static Source negationOf(
      Axis axis, Condition condition, Function<TagRef, Source> sourceOf) {
    if (condition instanceof Condition.And and) {
      return of(axis, new Condition.Or(negated(and.operands())), sourceOf);
    }
    if (condition instanceof Condition.Or or) {
      return of(axis, new Condition.And(negated(or.operands())), sourceOf);
    }
    if (condition instanceof Condition.Not not) {
      return of(axis, not.operand(), sourceOf);
    }
    return new Not(of(axis, condition, sourceOf));
  }

  private static List<Condition> negated(List<Condition> operands) {
    return operands.stream().<Condition>map(Condition.Not::new).toList();
  }

  record All(Axis axis, List<Source> operands) implements Source {
    @Override
    public Bound seek(Bound at) {
      Bound furthest = at;
      for (Source operand : operands) {
        furthest = axis.later(furthest, operand.seek(at));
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

  record Any(Axis axis, List<Source> operands) implements Source {
    @Override
    public Bound seek(Bound at) {
      Bound nearest = Axis.END;
      for (Source operand : operands) {
        Bound next = operand.seek(at);
        nearest = axis.compare(next, nearest) < 0 ? next : nearest;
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
