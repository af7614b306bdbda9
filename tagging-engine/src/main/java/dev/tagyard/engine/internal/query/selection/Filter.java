package dev.tagyard.engine.internal.query.selection;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.TagPattern;
import dev.tagyard.domain.search.TimeRange;
import dev.tagyard.engine.internal.catalog.Catalog;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.engine.internal.support.memory.Reservation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A question's filter, with its names resolved. The store or the index {@linkplain #expand expands}
 * it.
 *
 * @param known the tags that it names and that exist
 * @param memory is charged for the tags that its terms stand for
 */
public record Filter(
    Criteria criteria,
    Scope scope,
    TimeRange applied,
    int required,
    Map<TagRef, Tag> known,
    TagMerges merges,
    Catalog catalog,
    Reservation memory) {
  /** For all the terms of a question together. */
  private static final int MAX_TAGS = 1_000_000;

  private static final int FREE_TAGS = 1_000;
  private static final int BYTES_PER_TAG = 48;

  /** Whether it has at most one term, which names a tag that is asked for. */
  public boolean isSimple() {
    Condition condition = simplify(criteria.condition());
    return !criteria.exact()
        && (condition instanceof Condition.Named || condition.terms().findAny().isEmpty());
  }

  public boolean hasPatterns() {
    return criteria.query().terms().anyMatch(Condition.Fits.class::isInstance);
  }

  /**
   * Finds the tags of each term. An unknown tag stands for none, and either tag of a merge for
   * both.
   */
  public CompletableFuture<Selection> expand(TagDirectory directory) {
    Condition condition = criteria.condition();
    Map<Condition.Term, TagSet> terms = new HashMap<>();
    var total = new AtomicLong();
    return Futures.forEach(
            condition.terms().distinct().toList(),
            term ->
                tagsOf(term, directory)
                    .thenAccept(
                        tags -> {
                          charge(tags.ids().size(), total.addAndGet(tags.ids().size()));
                          terms.put(term, tags);
                        }))
        .thenApply(
            done ->
                new Selection(
                    simplify(condition),
                    terms,
                    condition.wantedTerms().collect(toSet()),
                    criteria.exact() ? allowed(terms) : null,
                    scope,
                    applied,
                    required));
  }

  private Set<TagId> allowed(Map<Condition.Term, TagSet> terms) {
    return criteria.all().stream()
        .flatMap(tag -> requireNonNull(terms.get(new Condition.Has(tag))).ids().stream())
        .collect(toSet());
  }

  private CompletableFuture<TagSet> tagsOf(Condition.Term term, TagDirectory directory) {
    if (term instanceof Condition.Named named) {
      Tag tag = known.get(named.tag());
      List<TagId> tags = tag == null ? List.of() : merges.membersOf(tag.id());
      return term instanceof Condition.Only
          ? completedFuture(new TagSet(Set.copyOf(tags)))
          : withDescendants(tags, directory);
    }
    TagPattern pattern = ((Condition.Fits) term).pattern();
    if (pattern.equals(TagPattern.ANY)) {
      return completedFuture(TagSet.ALL);
    }
    return directory
        .fitting(pattern)
        .thenCompose(
            own ->
                withDescendants(
                    Stream.concat(
                            own.stream(),
                            catalog.systemTags().stream().filter(pattern::fits).map(Tag::id))
                        .toList(),
                    directory));
  }

  /** A tag that is being merged away is no longer below its parent, but is one with its target. */
  private CompletableFuture<TagSet> withDescendants(List<TagId> tops, TagDirectory directory) {
    Set<TagId> found = new HashSet<>();
    return Futures.iterate(
            addNew(tops, found),
            List::isEmpty,
            level ->
                directory
                    .childrenOf(level)
                    .thenApply(
                        own -> {
                          List<TagId> children = new ArrayList<>(own);
                          level.forEach(parent -> children.addAll(catalog.systemChildren(parent)));
                          children.removeIf(merges.targets()::containsKey);
                          return addNew(children, found);
                        }))
        .thenApply(done -> new TagSet(found));
  }

  private List<TagId> addNew(List<TagId> tags, Set<TagId> found) {
    List<TagId> added = new ArrayList<>();
    for (TagId tag : tags) {
      for (TagId member : merges.membersOf(tag)) {
        if (found.add(member)) {
          added.add(member);
        }
      }
    }
    return added;
  }

  private void charge(int tags, long total) {
    if (total > MAX_TAGS) {
      throw Code.TOO_LARGE.refusal(
          "the terms of the condition stand for more than %d tags together; narrow them", MAX_TAGS);
    }
    if (total > FREE_TAGS) {
      memory.grow((long) BYTES_PER_TAG * tags);
    }
  }

  private static Condition simplify(Condition condition) {
    if (condition instanceof Condition.Not not) {
      Condition operand = simplify(not.operand());
      return operand instanceof Condition.Not twice ? twice.operand() : new Condition.Not(operand);
    }
    if (condition instanceof Condition.Or or) {
      return new Condition.Or(or.operands().stream().map(Filter::simplify).toList());
    }
    if (!(condition instanceof Condition.And and)) {
      return condition;
    }
    List<Condition> operands = new ArrayList<>();
    for (Condition each : and.operands()) {
      Condition operand = simplify(each);
      operands.addAll(operand instanceof Condition.And inner ? inner.operands() : List.of(operand));
    }
    return operands.size() == 1 ? operands.get(0) : new Condition.And(operands);
  }
}
