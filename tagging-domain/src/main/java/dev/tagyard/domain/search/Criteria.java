package dev.tagyard.domain.search;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.TagRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the tags of an entity or a tagger must satisfy: all of these parts together. Only taggings
 * within the {@link Scope} count. An empty list is no condition.
 *
 * @param exact whether every tag outside {@code all} is forbidden
 */
public record Criteria(
    Condition query, List<TagRef> all, List<TagRef> any, List<TagRef> none, boolean exact) {
  public static final Criteria NONE = of(Condition.always());

  @Internal
  public Criteria {
    all = List.copyOf(all);
    any = List.copyOf(any);
    none = List.copyOf(none);
    Limits.requireRequestWithin(
        Limits.NAMES_PER_CONDITION,
        query.terms().count() + all.size() + any.size() + none.size(),
        "names in its condition");
  }

  public static Criteria of(Condition query) {
    return new Criteria(query, List.of(), List.of(), List.of(), false);
  }

  /** Everything but {@code exact}, as one condition. */
  public Condition condition() {
    List<Condition> parts = new ArrayList<>(List.of(query));
    parts.addAll(having(all));
    if (!any.isEmpty()) {
      parts.add(new Condition.Or(having(any)));
    }
    having(none).forEach(excluded -> parts.add(new Condition.Not(excluded)));
    return new Condition.And(parts);
  }

  /** The tags that it names, in order, with repeats. */
  public Stream<TagRef> tags() {
    return condition()
        .terms()
        .filter(Condition.Named.class::isInstance)
        .map(term -> ((Condition.Named) term).tag());
  }

  /** The same, with each of its {@link #tags} named another way. */
  @Internal
  public Criteria naming(UnaryOperator<TagRef> name) {
    return new Criteria(
        naming(query, name),
        all.stream().map(name).toList(),
        any.stream().map(name).toList(),
        none.stream().map(name).toList(),
        exact);
  }

  private static Condition naming(Condition condition, UnaryOperator<TagRef> name) {
    if (condition instanceof Condition.Has has) {
      return new Condition.Has(name.apply(has.tag()));
    }
    if (condition instanceof Condition.Only only) {
      return new Condition.Only(name.apply(only.tag()));
    }
    if (condition instanceof Condition.Not not) {
      return new Condition.Not(naming(not.operand(), name));
    }
    if (condition instanceof Condition.And and) {
      return new Condition.And(and.operands().stream().map(each -> naming(each, name)).toList());
    }
    return condition instanceof Condition.Or or
        ? new Condition.Or(or.operands().stream().map(each -> naming(each, name)).toList())
        : condition;
  }

  /** Parses the tags of {@code all}, {@code any} or {@code none}. */
  static List<TagRef> refs(String... tags) {
    Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, tags.length, "names in its condition");
    return Stream.of(tags).map(TagRef::parse).toList();
  }

  private static List<Condition> having(List<TagRef> tags) {
    return tags.stream().<Condition>map(Condition.Has::new).toList();
  }
}
