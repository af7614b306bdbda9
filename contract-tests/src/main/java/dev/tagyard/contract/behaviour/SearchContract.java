package dev.tagyard.contract.behaviour;

import static dev.tagyard.contract.behaviour.Fixtures.CAR;
import static dev.tagyard.contract.behaviour.Fixtures.DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.OTHER_DEAL;
import static dev.tagyard.contract.behaviour.Fixtures.apply;
import static dev.tagyard.contract.behaviour.Fixtures.day;
import static dev.tagyard.contract.behaviour.Fixtures.days;
import static dev.tagyard.contract.behaviour.Fixtures.facets;
import static dev.tagyard.contract.behaviour.Fixtures.found;
import static dev.tagyard.contract.behaviour.Fixtures.names;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tagyard.api.PageStream;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.NodeContract;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Paging;
import dev.tagyard.domain.search.RankedEntity;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.DetailedEntity;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Keys and values, untagged entities, orders, and finding tags. */
public interface SearchContract extends NodeContract {
  @Test
  default void aSingleValuedKeyKeepsItsLatestValue(TenantApi acme) {
    apply(acme, "region:emea", "region:apac", "size:s");
    assertThat(acme.setPolicy(TenantPolicy.DEFAULT.singleValued("Region")).join().singleValued())
        .containsExactly("region");

    assertThat(apply(acme, "region:latam", "size:m"))
        .containsExactly("region:latam", "size:m", "size:s");
    assertRefused(Code.GROUP_CONFLICT, acme.apply(DEAL, Apply.tags("region:emea", "region:apac")));
  }

  @Test
  default void termsFindTagsByValueWildcardAndGroupAndWhatLacksThem(TenantApi acme) {
    acme.tags()
        .create(TagEdit.named("hot").group("Temperature").aliases(List.of("warm-lead")))
        .join();
    apply(acme, "priority:10", "due:2031-01-01", "hot");
    acme.apply(OTHER_DEAL, Apply.tags("Priority: 2")).join();
    acme.putState(CAR, JsonText.EMPTY).join();

    assertThat(found(acme, "priority > 2")).containsExactly("42");
    assertThat(found(acme, "priority:* AND NOT due<2031-01-02")).containsExactly("43");
    assertThat(found(acme, "priority <= 2 AND priority > 0")).containsExactly("43");
    assertThat(found(acme, "*lead")).containsExactly("42");
    assertThat(found(acme, "NOT group(temperature)")).containsExactly("7", "43");
    assertThat(found(acme, "NOT *")).containsExactly("7");
    assertThat(acme.facets(FacetSearch.everything()).join().total()).isEqualTo(3);
    assertThat(acme.entities(Search.where("NOT hot").by("anonymous")).join().items())
        .containsExactly(OTHER_DEAL);
    assertThat(names(acme, TagSearch.everything().inGroup("temperature"))).containsExactly("hot");
  }

  @Test
  default void entitiesAreSortedByTheTagsThatAreAskedFor(TenantApi acme, TestClock clock) {
    acme.putState(CAR, JsonText.EMPTY).join();
    apply(acme, "a");
    acme.apply(DEAL, Apply.tags("a").by("bob")).join();
    clock.advance(days(1));
    acme.apply(OTHER_DEAL, Apply.tags("a", "b", "c")).join();
    clock.advance(days(1));
    apply(acme, "d");

    assertThat(ranked(acme, Search.where("a"), RankedEntity.By.TAGGED_AT))
        .containsExactly("43 " + day(1), "42 " + day(0));
    assertThat(ranked(acme, Search.where("NOT x"), RankedEntity.By.TAGGED_AT))
        .containsExactly("42 " + day(2), "43 " + day(1), "7 null");
    assertThat(ranked(acme, Search.where("a"), RankedEntity.By.TAGGINGS))
        .containsExactly("42 2", "43 1");
    assertThat(ranked(acme, Search.everything().order(Order.DESC), RankedEntity.By.TAGGINGS))
        .containsExactly("7 0", "43 3", "42 3");
    assertThat(acme.rankedTaggers(TaggerSearch.everything()).join().items())
        .map(each -> each.tagger() + " " + each.taggings())
        .containsExactly("anonymous 5", "bob 1");
    assertThat(facets(acme, FacetSearch.everything().from(day(1)).to(day(2))))
        .containsExactly("a 1", "b 1", "c 1");
  }

  @Test
  default void anEntityShowsUpToAHundredTaggingsAndATagCountsItsPendingOnes(
      TenantApi acme, TestClock clock) {
    apply(acme, "now");
    acme.apply(DEAL, Apply.tags("later").activateAfter(days(1))).join();
    acme.apply(CAR, Apply.tags(IntStream.rangeClosed(0, 100).mapToObj(i -> "t" + i).toList()))
        .join();

    List<DetailedEntity> entities = acme.lookupWithTaggings(List.of(DEAL, CAR, OTHER_DEAL)).join();
    assertThat(entities)
        .map(each -> each.taggings().size(), DetailedEntity::moreTaggings)
        .containsExactly(tuple(2, false), tuple(100, true), tuple(0, false));
    assertThat(entities.get(0).taggings())
        .map(each -> each.tagging().status())
        .containsExactly(Status.PENDING, Status.ACTIVE);
    assertThat(acme.tags().get("later").join().pending()).isEqualTo(1);
    clock.advance(days(1));
    assertThat(
            Outcomes.eventually(() -> acme.tags().get("later"), tag -> tag.asOf() == null)
                .pending())
        .isZero();
  }

  @Test
  default void typeaheadPutsTheBestMatchFirstAndThenTheMostUsed(TenantApi acme) {
    apply(acme, "Hot Lead", "leaf", "Leader", "leading", "lead", "mislead");
    acme.apply(CAR, Apply.tags("leading", "leaf")).join();

    assertThat(names(acme, TagSearch.everything().matching("LEAD").limit(2)))
        .containsExactly("lead", "leading", "leader", "hot-lead", "leaf");
    assertThat(names(acme, TagSearch.everything().matching("lead").startingWith("h")))
        .containsExactly("hot-lead");
  }

  @Test
  default void lookAlikesAreGroupedWithTheMostUsedFirst(TenantApi acme) {
    apply(acme, "Café", "#cafe", "C", "C++", "C#", "1.5", "15", "sci-fi", "scifi");
    acme.apply(CAR, Apply.tags("Café")).join();
    acme.tags().update("scifi", TagEdit.NONE.archived(true)).join();

    assertThat(acme.lookAlikes(Paging.FIRST).join().items())
        .map(group -> group.tags().stream().map(each -> each.tag().label()).toList())
        .containsExactly(List.of("Café", "#cafe"));
  }

  private static List<String> ranked(TenantApi tenant, Search search, RankedEntity.By by) {
    return PageStream.of(page -> tenant.rankedEntities(page, by), search.limit(1))
        .map(
            each ->
                each.entity().id()
                    + " "
                    + (by == RankedEntity.By.TAGGINGS ? each.taggings() : each.taggedAt()))
        .toList();
  }
}
