package dev.tagyard.contract.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.api.PageStream;
import dev.tagyard.api.TenantApi;
import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.JobSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.NamedTagging;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The entities that these contracts write to, and short ways to look at them. */
final class Fixtures {
  static final EntityRef DEAL = EntityRef.of("deal", "42");
  static final EntityRef OTHER_DEAL = EntityRef.of("deal", "43");
  static final EntityRef CAR = EntityRef.of("car", "7");

  private Fixtures() {}

  /** The names of the tags that {@link #DEAL} has. */
  static List<String> tagsOfDeal(TenantApi tenant) {
    return tenant.entity(DEAL).join().tagNames();
  }

  /** Applies tags to {@link #DEAL}, and returns the names of all that it then has. */
  static List<String> apply(TenantApi tenant, String... tags) {
    return tenant.apply(DEAL, Apply.tags(tags)).join().tagNames();
  }

  /** Merges into the state of {@link #DEAL}, and returns the names of the tags that it then has. */
  static List<String> patch(TenantApi tenant, String state) {
    return tenant.patchState(DEAL, json(state)).join().tagNames();
  }

  /** The taggings of {@link #DEAL}, whatever their status. */
  static List<Tagging> taggings(TenantApi tenant) {
    TaggingSearch all = TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).on(DEAL);
    return Outcomes.eventually(() -> tenant.taggings(all), page -> page.asOf() == null)
        .items()
        .stream()
        .map(NamedTagging::tagging)
        .toList();
  }

  /** The one tagging of {@link #DEAL}. */
  static Tagging tagging(TenantApi tenant) {
    List<Tagging> all = taggings(tenant);
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  static List<FeedEvent> events(TenantApi tenant, String types) {
    return Outcomes.eventually(
            () -> tenant.events(EventQuery.ALL.types(types)), page -> page.asOf() == null)
        .items();
  }

  /**
   * The events about taggings, each as its type, tag, cause and effect: "applied hot request
   * gained".
   */
  static List<String> story(TenantApi tenant) {
    return events(tenant, "tagging.*").stream()
        .flatMap(event -> event.taggingChange().stream())
        .map(
            change ->
                String.join(
                    " ",
                    change.type().text().substring("tagging.".length()),
                    change.tag().name().value(),
                    Words.of(change.cause()),
                    change.effect() == null ? "-" : Words.of(change.effect())))
        .toList();
  }

  /** Creates each tag under the one before it. */
  static void chain(TenantApi tenant, String... tags) {
    for (int i = 0; i < tags.length; i++) {
      tenant.tags().create(TagEdit.named(tags[i]).parent(i == 0 ? null : tags[i - 1])).join();
    }
  }

  /** The ids of the entities that match a query. */
  static List<String> found(TenantApi tenant, String query) {
    return PageStream.of(tenant::entities, Search.where(query)).map(EntityRef::id).toList();
  }

  static List<String> names(TenantApi tenant, TagSearch search) {
    return PageStream.of(tenant.tags()::list, search)
        .map(each -> each.tag().name().value())
        .toList();
  }

  /** Each as its name and count: "suv 2". */
  static List<String> facets(TenantApi tenant, FacetSearch search) {
    return PageStream.of(tenant::facets, search)
        .map(facet -> facet.tag().name() + " " + facet.count())
        .toList();
  }

  static void awaitJobs(TenantApi tenant) {
    Outcomes.eventually(
        () -> tenant.jobs(JobSearch.everything().withStatus(Job.Status.RUNNING)),
        jobs -> jobs.items().isEmpty());
  }

  static void save(TenantApi tenant, Rule<String> rule) {
    Outcomes.awaitJob(tenant, tenant.rules().save(rule));
  }

  /** Takes single quotes for double ones. */
  static JsonText json(String text) {
    return JsonText.of(text.replace('\'', '"'));
  }

  static Duration days(int count) {
    return Duration.ofDays(count);
  }

  /** So many days after the clock's start. */
  static Instant day(int number) {
    return TestClock.START.plus(days(number));
  }
}
