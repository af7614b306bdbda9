package dev.tagyard.api.rest;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.QueryText;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagger;
import java.util.List;
import java.util.stream.Stream;

/** The parameters that several questions share: the condition, the scope and the order. */
final class FilterParameters {
  private static final List<String> FILTER =
      List.of("q", "all", "any", "none", "exact", "type", "tagger", "entity", "limit", "cursor");

  private FilterParameters() {}

  static Criteria criteria(Parameters given) {
    return new Criteria(
        Condition.parse(given.text("q").orElse("")),
        tags(given, "all"),
        tags(given, "any"),
        tags(given, "none"),
        given.flag("exact"));
  }

  static ParameterList writeFilter(Criteria criteria, Scope scope) {
    return writeScope(scope)
        .add("q", QueryText.of(criteria.query()))
        .add("all", criteria.all())
        .add("any", criteria.any())
        .add("none", criteria.none())
        .add("exact", criteria.exact());
  }

  static Scope scope(Parameters given) {
    return new Scope(
        given.texts("type").stream().map(EntityType::of).toList(),
        given.texts("tagger").stream().map(Tagger::of).toList(),
        given.entities("entity"));
  }

  static ParameterList writeScope(Scope scope) {
    return new ParameterList()
        .add("type", scope.types())
        .add("tagger", scope.taggers())
        .add("entity", scope.entities());
  }

  static Order order(Parameters given) {
    return given.word("order", Order.class).orElse(Order.ASC);
  }

  private static List<TagRef> tags(Parameters given, String name) {
    return tagNames(given, name).stream().map(TagRef::parse).toList();
  }

  static List<String> tagNames(Parameters given, String name) {
    List<String> names = given.texts(name);
    Limits.requireRequestWithin(Limits.NAMES_PER_CONDITION, names.size(), "names in " + name);
    return names;
  }

  static List<String> filterAnd(String... names) {
    return Stream.concat(FILTER.stream(), Stream.of(names)).toList();
  }
}
