package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.EntityView;
import dev.tagyard.contract.model.reference.Listing;
import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.Conditional;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Overlap;
import dev.tagyard.domain.search.Paged;
import dev.tagyard.domain.search.RankedEntity;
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
record QuestionSteps(RandomValues choices) {
  Step any() {
    return switch (choices.between(1, 20)) {
      case 1, 2 -> taggers();
      case 3, 4, 5 -> facets();
      case 6 -> similar();
      case 7, 8 -> compare();
      case 9, 10, 11 -> taggings();
      case 12, 13 -> tags();
      case 14 -> choices.oneIn(3) ? lookAlikes() : lookup();
      default -> entities();
    };
  }

  Search search() {
    Search search =
        paged(scoped(conditional(Search.where(query())))).order(choices.oneOf(Order.class));
    search = choices.perhaps(2, search, Search::counted);
    search =
        choices.perhaps(6, search, it -> it.by(choices.person(), choices.person()).everyTagger());
    return choices.perhaps(5, search, it -> it.among(choices.some(6, choices::entity)));
  }

  private Step entities() {
    Search asked = search();
    if (choices.oneIn(3)) {
      RankedEntity.By by = choices.oneOf(RankedEntity.By.class);
      return question(
          "entities by " + Words.of(by),
          asked,
          tenant -> WholeLists.walk(asked, page -> tenant.rankedEntities(page, by)),
          model -> model.questions().rankedEntities(asked, by));
    }
    if (choices.oneIn(5)) {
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
    search = choices.perhaps(2, search.order(choices.oneOf(Order.class)), TaggerSearch::counted);
    TaggerSearch asked =
        choices.perhaps(5, search, it -> it.on(choices.entity(), choices.entity()).everyEntity());
    if (choices.oneIn(3)) {
      return question(
          "ranked taggers",
          asked,
          tenant -> WholeLists.walk(asked, tenant::rankedTaggers),
          model -> model.questions().rankedTaggers(asked));
    }
    return question(
        "taggers",
        asked,
        tenant -> WholeLists.walk(asked, tenant::taggers),
        model -> model.questions().taggers(asked));
  }

  private Step facets() {
    FacetSearch search = paged(scoped(conditional(FacetSearch.where(query()))));
    search =
        choices.perhaps(
            5,
            search.counting(choices.oneOf(FacetSearch.Unit.class)),
            it -> it.startingWith(prefix()));
    search =
        choices.perhaps(
            3, search, it -> choices.oneIn(2) ? it.roots() : it.childrenOf(choices.parent()));
    search =
        choices.perhaps(
            4, search, it -> it.from(choices.time().minus(choices.hours()).minus(choices.hours())));
    search = choices.perhaps(6, search, it -> it.to(choices.time()));
    FacetSearch asked =
        choices.perhaps(8, search, it -> it.by(choices.person(), choices.person()).everyTagger());
    return question(
        "facets",
        asked,
        tenant -> WholeLists.walk(asked, tenant::facets),
        model -> model.questions().facets(asked));
  }

  private Step similar() {
    Similar asked =
        choices.perhaps(
            3,
            Similar.to(choices.entity()).limit(choices.between(1, 6)),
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
        switch (choices.between(1, 3)) {
          case 1 -> Compare.entities(choices.entity(), choices.entity());
          case 2 -> Compare.taggers(choices.tagger(), choices.tagger());
          default -> Compare.tags(choices.tag(), choices.tag());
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
        paged(scoped(TaggingSearch.orderedBy(choices.oneOf(TaggingSearch.Time.class))));
    search =
        choices.perhaps(
            3, search.order(choices.oneOf(Order.class)), it -> it.ofTag(texts(3, choices::tag)));
    search =
        choices.perhaps(
            4,
            search,
            it -> it.withStatus(choices.oneOf(Status.class), choices.oneOf(Status.class)));
    search = choices.perhaps(4, search, it -> it.from(choices.time().minus(choices.hours())));
    search = choices.perhaps(4, search, it -> it.to(choices.time()));
    TaggingSearch asked = choices.perhaps(2, search, TaggingSearch::counted);
    return question(
        "taggings",
        asked,
        tenant -> WholeLists.walk(asked, tenant::taggings),
        model -> model.questions().taggings(asked));
  }

  private Step tags() {
    TagSearch search = paged(TagSearch.everything().sortedBy(choices.oneOf(TagSearch.Sort.class)));
    search = choices.perhaps(3, search, it -> it.startingWith(prefix()));
    search = choices.perhaps(4, search, it -> it.allowedOn(type()));
    search = choices.perhaps(4, search, it -> it.ofKind(choices.oneOf(TagKind.class)));
    search =
        choices.perhaps(
            3, search, it -> choices.oneIn(2) ? it.roots() : it.childrenOf(choices.parent()));
    search = choices.perhaps(6, search, it -> it.inGroup("HEAT"));
    search =
        choices.perhaps(
            3,
            search,
            it ->
                it.matching(
                    choices.oneOf(List.of("hot", "lead", "hot le", "wram", "strase", "vip", "w"))));
    TagSearch asked = choices.perhaps(2, search, TagSearch::includingArchived);
    return question(
        "tags",
        asked,
        tenant -> WholeLists.walk(asked, tenant.tags()::list),
        model -> model.lookups().tags(asked));
  }

  private Step lookAlikes() {
    int limit = choices.between(1, 3);
    return question(
        "look-alikes",
        limit,
        tenant ->
            WholeLists.walk(
                TagSearch.everything().limit(limit), page -> tenant.lookAlikes(page.paging())),
        model -> model.lookups().lookAlikes());
  }

  private Step lookup() {
    String tag = choices.tag();
    List<EntityRef> entities = choices.some(5, choices::entity);
    return switch (choices.between(0, 3)) {
      case 0 ->
          question(
              "lookup with taggings",
              entities,
              tenant ->
                  tenant.lookupWithTaggings(entities).join().stream()
                      .map(it -> List.of(EntityView.of(it.entity()), it.taggings()))
                      .toList(),
              model ->
                  entities.stream()
                      .map(
                          entity ->
                              List.of(
                                  model.lookups().entity(entity),
                                  model.lookups().taggingsOf(entity)))
                      .toList());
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
    return choices.oneIn(3) ? "" : choices.query(choices.between(0, 3), choices::tag);
  }

  private <Q extends Conditional<Q>> Q conditional(Q bare) {
    Q question =
        choices.perhaps(
            6, bare, it -> choices.perhaps(3, it.all(texts(2, choices::tag)), Conditional::exact));
    question = choices.perhaps(6, question, it -> it.any(texts(4, choices::tag)));
    return choices.perhaps(6, question, it -> it.none(texts(2, choices::tag)));
  }

  private <Q extends Scoped<Q>> Q scoped(Q bare) {
    Q question = choices.perhaps(4, bare, it -> it.ofType(texts(2, this::type)));
    question = choices.perhaps(4, question, it -> it.by(texts(3, choices::tagger)));
    return choices.perhaps(
        5, question, it -> it.on(choices.some(4, choices::entity).toArray(EntityRef[]::new)));
  }

  private <Q extends Paged<Q>> Q paged(Q question) {
    return choices.perhaps(2, question, it -> it.limit(choices.between(1, 4)));
  }

  private String type() {
    return choices.oneOf(RandomValues.TYPES);
  }

  private String prefix() {
    return choices.oneOf(List.of("H", "hot ", "w", "c", "v", "Straß", "\uFFFD"));
  }

  private String[] texts(int most, Supplier<String> each) {
    return choices.some(most, each).toArray(String[]::new);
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
