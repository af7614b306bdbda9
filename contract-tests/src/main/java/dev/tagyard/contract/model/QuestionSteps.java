package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.EntityView;
import dev.tagyard.contract.model.reference.Listing;
import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Conditional;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Paged;
import dev.tagyard.domain.search.Scoped;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.SimilarEntity;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Random questions, with every parameter, read in pages of random sizes. */
record QuestionSteps(Dice dice) {
  Step any() {
    return switch (dice.between(1, 20)) {
      case 1, 2 -> taggers();
      case 3, 4, 5 -> facets();
      case 6 -> similar();
      case 7, 8 -> compare();
      case 9, 10, 11 -> taggings();
      case 12, 13 -> tags();
      case 14 -> lookup();
      default -> entities();
    };
  }

  private Step entities() {
    Search search =
        paged(scoped(conditional(Search.where(query())))).order(dice.oneOf(Order.class));
    search = dice.perhaps(2, search, Search::counted);
    search = dice.perhaps(6, search, it -> it.by(dice.person(), dice.person()).everyTagger());
    Search asked = dice.perhaps(5, search, it -> it.among(dice.some(6, dice::entity)));
    if (dice.oneIn(5)) {
      return question(
          "expanded entities",
          asked,
          tenant -> {
            Listing<Entity> found = WholeLists.walk(asked, tenant::expandedEntities);
            return found.items().stream().map(EntityView::of).toList();
          },
          model ->
              model.questions().entities(asked).items().stream()
                  .map(model.lookups()::entity)
                  .toList());
    }
    return question(
        asked.candidates() == null ? "entities" : "among",
        asked,
        tenant -> WholeLists.walk(asked, tenant::entities),
        model -> model.questions().entities(asked));
  }

  private Step taggers() {
    TaggerSearch search = paged(scoped(conditional(TaggerSearch.where(query()))));
    search = dice.perhaps(2, search.order(dice.oneOf(Order.class)), TaggerSearch::counted);
    TaggerSearch asked =
        dice.perhaps(5, search, it -> it.on(dice.entity(), dice.entity()).everyEntity());
    return question(
        "taggers",
        asked,
        tenant -> WholeLists.walk(asked, tenant::taggers),
        model -> model.questions().taggers(asked));
  }

  private Step facets() {
    FacetSearch search = paged(scoped(conditional(FacetSearch.where(query()))));
    search =
        dice.perhaps(
            5,
            search.counting(dice.oneOf(FacetSearch.Unit.class)),
            it -> it.startingWith(prefix()));
    FacetSearch asked =
        dice.perhaps(8, search, it -> it.by(dice.person(), dice.person()).everyTagger());
    return question(
        "facets",
        asked,
        tenant -> WholeLists.walk(asked, tenant::facets),
        model -> model.questions().facets(asked));
  }

  private Step similar() {
    Similar asked =
        dice.perhaps(
            3,
            Similar.to(dice.entity()).limit(dice.between(1, 6)),
            it -> it.ofType(texts(2, this::type)));
    return question(
        "similar",
        asked,
        tenant -> {
          Page<SimilarEntity> page = tenant.similar(asked).join();
          return WholeLists.current(page.items(), page.asOf());
        },
        model -> model.questions().similar(asked));
  }

  private Step compare() {
    Compare asked =
        switch (dice.between(1, 3)) {
          case 1 -> Compare.entities(dice.entity(), dice.entity());
          case 2 -> Compare.taggers(dice.tagger(), dice.tagger());
          default -> Compare.tags(dice.tag(), dice.tag());
        };
    return question(
        "compare",
        asked,
        tenant -> {
          Overlap overlap = tenant.compare(asked).join();
          return WholeLists.current(overlap, overlap.asOf());
        },
        model -> model.questions().compare(asked));
  }

  private Step taggings() {
    TaggingSearch search =
        paged(scoped(TaggingSearch.orderedBy(dice.oneOf(TaggingSearch.Time.class))));
    search =
        dice.perhaps(3, search.order(dice.oneOf(Order.class)), it -> it.ofTag(texts(3, dice::tag)));
    search =
        dice.perhaps(
            4, search, it -> it.withStatus(dice.oneOf(Status.class), dice.oneOf(Status.class)));
    search = dice.perhaps(4, search, it -> it.from(dice.time().minus(dice.hours())));
    search = dice.perhaps(4, search, it -> it.to(dice.time()));
    TaggingSearch asked = dice.perhaps(2, search, TaggingSearch::counted);
    return question(
        "taggings",
        asked,
        tenant -> WholeLists.walk(asked, tenant::taggings),
        model -> model.questions().taggings(asked));
  }

  private Step tags() {
    TagSearch search = paged(TagSearch.everything().sortedBy(dice.oneOf(TagSearch.Sort.class)));
    search = dice.perhaps(3, search, it -> it.startingWith(prefix()));
    search = dice.perhaps(4, search, it -> it.allowedOn(type()));
    search = dice.perhaps(4, search, it -> it.ofKind(dice.oneOf(TagKind.class)));
    TagSearch asked = dice.perhaps(2, search, TagSearch::includingArchived);
    return question(
        "tags",
        asked,
        tenant -> WholeLists.walk(asked, tenant.tags()::list),
        model -> model.lookups().tags(asked));
  }

  private Step lookup() {
    String tag = dice.tag();
    List<EntityRef> entities = dice.some(5, dice::entity);
    return switch (dice.between(1, 3)) {
      case 1 ->
          question(
              "tag",
              tag,
              tenant -> {
                CountedTag found = tenant.tags().get(tag).join();
                return WholeLists.current(found, found.asOf());
              },
              model -> model.lookups().tag(tag));
      case 2 ->
          question(
              "settings",
              "",
              tenant -> List.of(tenant.policy().join(), tenant.rules().list().join()),
              model -> List.of(model.lookups().policy(), model.lookups().rules()));
      default ->
          question(
              "lookup",
              entities,
              tenant -> tenant.lookup(entities).join().stream().map(EntityView::of).toList(),
              model -> entities.stream().map(model.lookups()::entity).toList());
    };
  }

  private String query() {
    return dice.oneIn(3) ? "" : expression(dice.between(0, 3));
  }

  private String expression(int depth) {
    return switch (depth == 0 ? 0 : dice.between(0, 5)) {
      case 0 -> '"' + dice.tag() + '"';
      case 1 -> "NOT " + expression(depth - 1);
      case 2 -> "(" + expression(depth - 1) + ") and NOT (" + expression(depth - 1) + ")";
      case 3 -> expression(depth - 1) + " AND " + expression(depth - 1);
      default -> expression(depth - 1) + " OR " + expression(depth - 1);
    };
  }

  private <Q extends Conditional<Q>> Q conditional(Q bare) {
    Q question =
        dice.perhaps(
            6, bare, it -> dice.perhaps(3, it.all(texts(2, dice::tag)), Conditional::exact));
    question = dice.perhaps(6, question, it -> it.any(texts(4, dice::tag)));
    return dice.perhaps(6, question, it -> it.none(texts(2, dice::tag)));
  }

  private <Q extends Scoped<Q>> Q scoped(Q bare) {
    Q question = dice.perhaps(4, bare, it -> it.ofType(texts(2, this::type)));
    question = dice.perhaps(4, question, it -> it.by(texts(3, dice::tagger)));
    return dice.perhaps(
        5, question, it -> it.on(dice.some(4, dice::entity).toArray(EntityRef[]::new)));
  }

  private <Q extends Paged<Q>> Q paged(Q question) {
    return dice.perhaps(2, question, it -> it.limit(dice.between(1, 4)));
  }

  private String type() {
    return dice.oneOf(Dice.TYPES);
  }

  private String prefix() {
    return dice.oneOf(List.of("H", "hot ", "w", "c", "v", "Straß", "\uFFFD"));
  }

  private String[] texts(int most, Supplier<String> each) {
    return dice.some(most, each).toArray(String[]::new);
  }

  private static Step question(
      String name,
      Object asked,
      Function<Tenant, Object> onEngine,
      Function<Model, Object> onModel) {
    return new Step(
        Step.Kind.QUESTION,
        name,
        List.of(asked),
        target -> onEngine.apply(target.tenant()),
        onModel);
  }
}
