package dev.tagyard.domain.search;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.TagRef;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What must be true of the tags of an entity or a tagger. */
public sealed interface Condition {
  /** No condition. */
  static Condition always() {
    return new And(List.of());
  }

  /**
   * Reads a query such as {@code (hot-lead OR priority >= 2) AND NOT "do not call"}. A blank one is
   * {@link #always}.
   *
   * @throws dev.tagyard.domain.Refusal {@code invalid-query}, with the position, or {@code
   *     too-large}
   */
  static Condition parse(String query) {
    return new QueryParser(query).parse();
  }

  /**
   * Whether it holds for something that has just the tags that {@code has} accepts.
   *
   * @throws dev.tagyard.domain.Refusal {@code invalid-query} if it has a wildcard, a comparison or
   *     a group, which only {@link #holds} can answer
   */
  default boolean test(Predicate<TagRef> has) {
    if (terms().anyMatch(Fits.class::isInstance)) {
      throw Code.INVALID_QUERY.refusal(
          "a wildcard, a comparison or a group cannot be tested by name; use Condition.holds");
    }
    return holds(term -> has.test(((Named) term).tag()));
  }

  /** Whether it holds for something that has just the terms that {@code has} accepts. */
  boolean holds(Predicate<Term> has);

  /** Its terms, in order, with repeats. */
  Stream<Term> terms();

  /** The terms that it asks for: those under no NOT. */
  Stream<Term> wantedTerms();

  /** Stands for some tags, and holds if any of them is present. */
  sealed interface Term extends Condition {
    @Override
    default boolean holds(Predicate<Term> has) {
      return has.test(this);
    }

    @Override
    default Stream<Term> terms() {
      return Stream.of(this);
    }

    @Override
    default Stream<Term> wantedTerms() {
      return terms();
    }
  }

  /** A term that names a tag. An unknown tag is never present. */
  sealed interface Named extends Term {
    TagRef tag();
  }

  /** The tag, and all below it. */
  record Has(TagRef tag) implements Named {}

  /** The tag, without those below it. */
  record Only(TagRef tag) implements Named {}

  /** The tags that fit a pattern, and all below them. */
  record Fits(TagPattern pattern) implements Term {}

  /** The operand does not hold. */
  record Not(Condition operand) implements Condition {
    @Override
    public boolean holds(Predicate<Term> has) {
      return !operand.holds(has);
    }

    @Override
    public Stream<Term> terms() {
      return operand.terms();
    }

    @Override
    public Stream<Term> wantedTerms() {
      return Stream.empty();
    }
  }

  /** Every operand holds, as it does if there are none. */
  record And(List<Condition> operands) implements Condition {
    public And {
      operands = List.copyOf(operands);
    }

    @Override
    public boolean holds(Predicate<Term> has) {
      return operands.stream().allMatch(operand -> operand.holds(has));
    }

    @Override
    public Stream<Term> terms() {
      return operands.stream().flatMap(Condition::terms);
    }

    @Override
    public Stream<Term> wantedTerms() {
      return operands.stream().flatMap(Condition::wantedTerms);
    }
  }

  /** At least one operand holds. */
  record Or(List<Condition> operands) implements Condition {
    public Or {
      operands = List.copyOf(operands);
    }

    @Override
    public boolean holds(Predicate<Term> has) {
      return operands.stream().anyMatch(operand -> operand.holds(has));
    }

    @Override
    public Stream<Term> terms() {
      return operands.stream().flatMap(Condition::terms);
    }

    @Override
    public Stream<Term> wantedTerms() {
      return operands.stream().flatMap(Condition::wantedTerms);
    }
  }
}
