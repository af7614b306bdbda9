package dev.tagyard.contract.model.reference;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Condition;
import dev.tagyard.domain.search.Criteria;
import dev.tagyard.domain.search.Facet;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.RankedTagger;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The model's answers about many entities, each by looking at every tagging. */
public final class Questions {
  private final ModelState model;

  Questions(ModelState model) {
    this.model = model;
  }

  public Listing<EntityRef> entities(Search search) {
    return entities(search, kept(search.scope()));
  }

  public Listing<RankedEntity> rankedEntities(Search search, RankedEntity.By by) {
    Listing<EntityRef> found = entities(search.order(Order.ASC));
    List<RankedEntity> ranked = new ArrayList<>();
    for (EntityRef entity : found.items()) {
      List<Tagging> own = having(kept(search.scope()), Tagging::entity, entity);
      List<Tagging> wanted =
          own.stream()
              .filter(
                  it -> new Terms(model).mentions(search.criteria().condition(), it.tag(), false))
              .toList();
      List<Tagging> counted = wanted.isEmpty() ? own : wanted;
      ranked.add(
          by == RankedEntity.By.TAGGINGS
              ? new RankedEntity(entity, null, (long) counted.size())
              : new RankedEntity(
                  entity,
                  counted.stream()
                      .map(Tagging::appliedAt)
                      .max(Comparator.naturalOrder())
                      .orElse(null),
                  null));
    }
    ranked.sort(
        by == RankedEntity.By.TAGGINGS
            ? comparing(it -> -Objects.requireNonNull(it.taggings()))
            : comparing(RankedEntity::taggedAt, Comparator.nullsLast(Comparator.reverseOrder())));
    return new Listing<>(inOrder(ranked, search.order()), found.total());
  }

  public Listing<RankedTagger> rankedTaggers(TaggerSearch search) {
    Listing<Tagger> found = taggers(search.order(Order.ASC));
    List<RankedTagger> ranked =
        found.items().stream()
            .map(
                tagger ->
                    new RankedTagger(
                        tagger, having(kept(search.scope()), Tagging::tagger, tagger).size()))
            .sorted(comparing(it -> -it.taggings()))
            .toList();
    return new Listing<>(inOrder(ranked, search.order()), found.total());
  }

  private Listing<EntityRef> entities(Search search, List<Tagging> kept) {
    Stream<EntityRef> stateful =
        search.scope().taggers().isEmpty() ? model.states.keySet().stream() : Stream.empty();
    List<EntityRef> candidates =
        search.candidates() == null
            ? Stream.concat(kept.stream().map(Tagging::entity), stateful)
                .distinct()
                .sorted()
                .toList()
            : search.candidates();
    List<EntityRef> found = new ArrayList<>();
    for (EntityRef entity : candidates) {
      List<Tagging> own = having(kept, Tagging::entity, entity);
      boolean inScope = keeps(search.scope(), entity);
      boolean byAll = values(own, Tagging::tagger).containsAll(search.scope().taggers());
      if (inScope && satisfies(search.criteria(), own) && (byAll || !search.needsEveryTagger())) {
        found.add(entity);
      }
    }
    return new Listing<>(
        inOrder(found, search.order()), search.wantsTotal() ? Long.valueOf(found.size()) : null);
  }

  public Listing<Tagger> taggers(TaggerSearch search) {
    List<Tagging> kept = kept(search.scope());
    List<Tagger> found = new ArrayList<>();
    for (Tagger tagger : new TreeSet<>(values(kept, Tagging::tagger))) {
      List<Tagging> own = having(kept, Tagging::tagger, tagger);
      boolean onAll = values(own, Tagging::entity).containsAll(search.scope().entities());
      if (satisfies(search.criteria(), own) && (onAll || !search.needsEveryEntity())) {
        found.add(tagger);
      }
    }
    return new Listing<>(
        inOrder(found, search.order()), search.wantsTotal() ? Long.valueOf(found.size()) : null);
  }

  public Listing<Facet> facets(FacetSearch search) {
    Search plain = Search.everything().criteria(search.criteria()).scope(search.scope());
    Instant from = Objects.requireNonNullElse(search.applied().from(), Instant.MIN);
    Instant to = Objects.requireNonNullElse(search.applied().to(), Instant.MAX);
    List<Tagging> inTime =
        kept(search.scope()).stream()
            .filter(it -> !it.appliedAt().isBefore(from) && it.appliedAt().isBefore(to))
            .toList();
    List<EntityRef> entities =
        entities(search.needsEveryTagger() ? plain.everyTagger() : plain, inTime).items();
    var terms = new Terms(model);
    List<Tagging> kept = inTime.stream().filter(it -> entities.contains(it.entity())).toList();
    List<Facet> facets = new ArrayList<>();
    for (Tag tag : new Lookups(model).tags()) {
      Condition.Term term =
          search.parent().given() ? new Condition.Has(tag.id()) : new Condition.Only(tag.id());
      List<Tagging> own = kept.stream().filter(it -> terms.standsFor(term, it.tag())).toList();
      if (!own.isEmpty()
          && terms.isAt(search.parent(), tag)
          && tag.name().value().startsWith(search.prefix())) {
        boolean byTaggings = search.unit() == FacetSearch.Unit.TAGGINGS;
        facets.add(
            new Facet(
                TagBrief.of(tag), byTaggings ? own.size() : values(own, Tagging::entity).size()));
      }
    }
    facets.sort(comparing(facet -> -facet.count()));
    return new Listing<>(facets, (long) entities.size());
  }

  public List<SimilarEntity> similar(Similar question) {
    List<SimilarEntity> alike = new ArrayList<>();
    for (EntityRef other : model.stamps.keySet()) {
      Overlap overlap = compare(Compare.entities(question.entity(), other));
      long either = overlap.first() + overlap.both() + overlap.second();
      if (overlap.both() > 0
          && !other.equals(question.entity())
          && ModelState.allows(question.types(), other)) {
        alike.add(new SimilarEntity(other, (int) overlap.both(), (double) overlap.both() / either));
      }
    }
    return alike.stream().sorted(comparing(it -> -it.score())).limit(question.limit()).toList();
  }

  public Overlap compare(Compare question) {
    if (question instanceof Compare.OfEntities pair) {
      return compareTags(Tagging::entity, pair.first(), pair.second());
    }
    if (question instanceof Compare.OfTaggers pair) {
      return compareTags(Tagging::tagger, pair.first(), pair.second());
    }
    var pair = (Compare.OfTags) question;
    Set<EntityRef> first = entitiesWith(pair.first());
    Set<EntityRef> second = entitiesWith(pair.second());
    long both = first.stream().filter(second::contains).count();
    return new Overlap(first.size() - both, both, second.size() - both, null, null);
  }

  public Listing<NamedTagging> taggings(TaggingSearch search) {
    Scope scope = search.scope();
    ModelState.refuseIf(
        search.time() == TaggingSearch.Time.APPLIED
            && Stream.of(search.tags(), scope.entities(), scope.taggers()).allMatch(List::isEmpty),
        Code.INVALID_REQUEST);
    List<NamedTagging> found =
        model.where(tagging -> keeps(scope, tagging) && isInPeriod(search, tagging)).stream()
            .filter(it -> search.tags().isEmpty() || ids(search.tags()).contains(it.tag()))
            .filter(it -> admits(search.statuses(), it.status()))
            .sorted(comparing(it -> search.time().of(it).orElseThrow()))
            .map(it -> new NamedTagging(it, TagBrief.of(model.tag(it.tag()))))
            .toList();
    return new Listing<>(
        inOrder(found, search.order()), search.wantsTotal() ? Long.valueOf(found.size()) : null);
  }

  private <T> Overlap compareTags(Function<Tagging, T> side, T first, T second) {
    Set<TagId> one = values(having(kept(Scope.EVERYTHING), side, first), Tagging::tag);
    Set<TagId> other = values(having(kept(Scope.EVERYTHING), side, second), Tagging::tag);
    var names =
        new Overlap.Names(
            names(tag -> one.contains(tag) && !other.contains(tag)),
            names(tag -> one.contains(tag) && other.contains(tag)),
            names(tag -> !one.contains(tag) && other.contains(tag)));
    return new Overlap(
        names.first().size(), names.both().size(), names.second().size(), names, null);
  }

  private List<TagName> names(Predicate<TagId> test) {
    return model.tags.keySet().stream()
        .filter(test)
        .map(id -> model.tag(id).name())
        .sorted()
        .toList();
  }

  private Set<EntityRef> entitiesWith(TagRef tag) {
    Set<TagId> ids = ids(List.of(tag));
    return values(model.where(it -> it.isActive() && ids.contains(it.tag())), Tagging::entity);
  }

  private boolean satisfies(Criteria criteria, List<Tagging> taggings) {
    Set<TagId> held = values(taggings, Tagging::tag);
    var terms = new Terms(model);
    Predicate<TagRef> has = ref -> terms.holds(new Condition.Has(ref), held);
    return terms.holds(criteria.query(), held)
        && criteria.all().stream().allMatch(has)
        && (criteria.any().isEmpty() || criteria.any().stream().anyMatch(has))
        && criteria.none().stream().noneMatch(has)
        && (!criteria.exact()
            || held.stream()
                .allMatch(
                    tag ->
                        criteria.all().stream()
                            .anyMatch(ref -> terms.standsFor(new Condition.Has(ref), tag))));
  }

  private Set<TagId> ids(List<TagRef> refs) {
    return refs.stream().flatMap(ref -> model.find(ref).stream()).map(Tag::id).collect(toSet());
  }

  private List<Tagging> kept(Scope scope) {
    return model.where(tagging -> tagging.isActive() && keeps(scope, tagging));
  }

  private static boolean keeps(Scope scope, Tagging tagging) {
    return keeps(scope, tagging.entity()) && admits(scope.taggers(), tagging.tagger());
  }

  private static boolean keeps(Scope scope, EntityRef entity) {
    return admits(scope.types(), entity.type()) && admits(scope.entities(), entity);
  }

  private static boolean isInPeriod(TaggingSearch search, Tagging tagging) {
    return search
        .time()
        .of(tagging)
        .filter(time -> search.from() == null || !time.isBefore(search.from()))
        .filter(time -> search.to() == null || time.isBefore(search.to()))
        .isPresent();
  }

  private static <T> boolean admits(Collection<T> filter, T value) {
    return filter.isEmpty() || filter.contains(value);
  }

  private static <T> List<Tagging> having(List<Tagging> all, Function<Tagging, T> part, T value) {
    return all.stream().filter(tagging -> part.apply(tagging).equals(value)).toList();
  }

  private static <T> Set<T> values(List<Tagging> taggings, Function<Tagging, T> part) {
    return taggings.stream().map(part).collect(toSet());
  }

  private static <T> List<T> inOrder(List<T> ascending, Order order) {
    List<T> items = new ArrayList<>(ascending);
    if (order == Order.DESC) {
      Collections.reverse(items);
    }
    return items;
  }
}
