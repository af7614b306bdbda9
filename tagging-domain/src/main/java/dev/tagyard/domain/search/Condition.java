package dev.tagyard.domain.search;

import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagRef;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What must be true of the tags of an entity or a tagger. */
public sealed interface Condition {
  /** No condition. */
  Condition ALWAYS = new And(List.of());

  /**
   * Reads a query such as {@code (hot-lead OR warm-lead) AND NOT "do not call"}. A blank one is
   * {@link #ALWAYS}.
   *
   * @throws Refusal {@code invalid-query}, with the position, or {@code too-large}
   */
  static Condition parse(String query) {
    return QueryParser.parse(query);
  }

  /** Whether it holds for something that has just the tags that {@code has} accepts. */
  boolean test(Predicate<TagRef> has);

  /** The tags that it names, in order, with repeats. */
  Stream<TagRef> tags();

  /** The tag is present. An unknown tag never is. */
  record Has(TagRef tag) implements Condition {
    @Override
    public boolean test(Predicate<TagRef> has) {
      return has.test(tag);
    }

    @Override
    public Stream<TagRef> tags() {
      return Stream.of(tag);
    }
  }

  /** The operand does not hold. */
  record Not(Condition operand) implements Condition {
    @Override
    public boolean test(Predicate<TagRef> has) {
      return !operand.test(has);
    }

    @Override
    public Stream<TagRef> tags() {
      return operand.tags();
    }
  }

  /** Every operand holds, as it does if there are none. */
  record And(List<Condition> operands) implements Condition {
    public And {
      operands = List.copyOf(operands);
    }

    @Override
    public boolean test(Predicate<TagRef> has) {
      return operands.stream().allMatch(operand -> operand.test(has));
    }

    @Override
    public Stream<TagRef> tags() {
      return operands.stream().flatMap(Condition::tags);
    }
  }

  /** At least one operand holds. */
  record Or(List<Condition> operands) implements Condition {
    public Or {
      operands = List.copyOf(operands);
    }

    @Override
    public boolean test(Predicate<TagRef> has) {
      return operands.stream().anyMatch(operand -> operand.test(has));
    }

    @Override
    public Stream<TagRef> tags() {
      return operands.stream().flatMap(Condition::tags);
    }
  }
}
