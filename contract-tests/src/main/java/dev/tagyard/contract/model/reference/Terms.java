package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.TagPattern;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tags a term of a query stands for, and where each tag is in the hierarchy. */
record Terms(ModelState model) {
  /** The tag, then its parent, and so on. */
  List<Tag> chain(TagId id) {
    return Stream.iterate(id, Objects::nonNull, each -> model.tag(each).parent())
        .map(model::tag)
        .toList();
  }

  boolean standsFor(Condition.Term term, TagId tag) {
    if (term instanceof Condition.Fits fits) {
      return chain(tag).stream().anyMatch(each -> fits(fits.pattern(), model.seen(each)));
    }
    Optional<Tag> named = model.find(((Condition.Named) term).tag());
    return named.isPresent()
        && (term instanceof Condition.Only
            ? named.get().id().equals(tag)
            : chain(tag).contains(named.get()));
  }

  boolean holds(Condition condition, Collection<TagId> held) {
    if (condition instanceof Condition.And and) {
      return and.operands().stream().allMatch(operand -> holds(operand, held));
    }
    if (condition instanceof Condition.Or or) {
      return or.operands().stream().anyMatch(operand -> holds(operand, held));
    }
    return condition instanceof Condition.Not not
        ? !holds(not.operand(), held)
        : held.stream().anyMatch(tag -> standsFor((Condition.Term) condition, tag));
  }

  /** Whether a term stands for the tag: any term, or one that is under no NOT. */
  boolean mentions(Condition condition, TagId tag, boolean underNot) {
    if (condition instanceof Condition.And and) {
      return and.operands().stream().anyMatch(operand -> mentions(operand, tag, underNot));
    }
    if (condition instanceof Condition.Or or) {
      return or.operands().stream().anyMatch(operand -> mentions(operand, tag, underNot));
    }
    return condition instanceof Condition.Not not
        ? underNot && mentions(not.operand(), tag, true)
        : standsFor((Condition.Term) condition, tag);
  }

  /** Whether a rule's query mentions a tag. */
  boolean mentions(Rule<TagId> rule, TagId tag) {
    return rule.matches() != null && mentions(rule.matches().condition(), tag, true);
  }

  /** Whether a rule's query, or its implication, reads the tag of another. */
  boolean dependsOn(Rule<TagId> rule, Rule<TagId> other) {
    TagId tag = other.action().tag();
    return (RuleRun.isImplication(rule) && rule.tags().get(0).equals(tag)) || mentions(rule, tag);
  }

  /** Whether a tag is at the level that a search names: any, the roots, or one tag's children. */
  boolean isAt(Field<TagRef> level, Tag tag) {
    TagRef parent = level.value();
    return !level.given()
        || (parent == null
            ? tag.parent() == null
            : model.find(parent).filter(found -> found.id().equals(tag.parent())).isPresent());
  }

  /** The model compares only numbers. */
  private static boolean fits(TagPattern pattern, Tag tag) {
    if (pattern instanceof TagPattern.Wildcard wildcard) {
      String regex =
          wildcard.texts().stream().map(Pattern::quote).collect(Collectors.joining(".*"));
      return tag.names().stream().anyMatch(name -> name.value().matches(regex));
    }
    if (pattern instanceof TagPattern.InGroup group) {
      return tag.group() != null && TagName.of(tag.group()).value().equals(group.groupKey());
    }
    var comparison = (TagPattern.Comparison) pattern;
    String[] parts = tag.name().value().split(":", 2);
    if (!parts[0].equals(comparison.key()) || parts.length < 2 || !parts[1].matches("[0-9.]+")) {
      return false;
    }
    double difference = Double.parseDouble(parts[1]) - comparison.bound().number().doubleValue();
    return comparison
        .operator()
        .symbol()
        .contains(difference < 0 ? "<" : difference > 0 ? ">" : "=");
  }
}
