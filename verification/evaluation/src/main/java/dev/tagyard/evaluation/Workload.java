package dev.tagyard.evaluation;

import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.engine.Tenant;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** One tenant's data, and the calls on it. It is the same on every store and in every run. */
final class Workload {
  static final int TAGS_PER_ENTITY = 4;
  static final int TAGS = 100;
  static final int PAGE = 20;

  private static final int LOAD_CALLERS = 1_000;
  private static final int SCHEDULED_EVERY = 5;

  /** Later than the test clock ever gets. */
  private static final Instant NEXT_YEAR = TestClock.START.plus(Duration.ofDays(365));

  private static final Search SEVERAL = Search.where("tag-0 AND tag-1 AND NOT tag-2").limit(PAGE);

  private final int entities;

  /** The call with a given number. A write's number chooses what it writes. */
  @FunctionalInterface
  interface Call {
    CompletableFuture<?> make(Tenant tenant, int number);
  }

  Workload(Scale scale) {
    entities = scale.entities();
  }

  int taggings() {
    return entities * TAGS_PER_ENTITY + entities / SCHEDULED_EVERY;
  }

  /** Half of the tags are for customers only, and so are never applied. */
  void createTags(Tenant tenant) {
    Timing.throughput(
        TAGS,
        TAGS,
        number ->
            tenant
                .tags()
                .create(
                    TagEdit.named(tag(number))
                        .entityTypes(EntityTypes.of(number < TAGS / 2 ? "deal" : "customer"))));
  }

  void load(Tenant tenant) {
    Timing.throughput(
        entities,
        LOAD_CALLERS,
        number -> tenant.apply(deal(number), Apply.tags(tagsOf(number)).by(tagger(number))));
    Timing.throughput(
        entities / SCHEDULED_EVERY,
        LOAD_CALLERS,
        number -> {
          Instant start = NEXT_YEAR.plusSeconds(number);
          return tenant.apply(
              deal(number * SCHEDULED_EVERY),
              Apply.tags(tag(0))
                  .by("planner")
                  .startsAt(start)
                  .endsAt(start.plus(Duration.ofDays(1))));
        });
  }

  /** Has a node cache the tags that the first calls need, as one that has been serving would. */
  void warm(Tenant tenant, int calls) {
    tenant.lookup(IntStream.range(0, calls).mapToObj(this::scattered).toList()).join();
  }

  /** In the order to run them: reads before the writes add anything, and removes after applies. */
  Map<Row, Call> calls() {
    Map<Row, Call> calls = new LinkedHashMap<>();
    calls.put(Row.TAGS_OF_ENTITY, (tenant, n) -> tenant.entity(scattered(n)));
    calls.put(
        Row.BY_ONE_TAG, (tenant, n) -> full(tenant.entities(Search.where(tag(n % 3)).limit(PAGE))));
    calls.put(Row.BY_SEVERAL_TAGS, (tenant, n) -> full(tenant.entities(SEVERAL)));
    calls.put(Row.BY_SEVERAL_TAGS_INDEXED, (tenant, n) -> full(tenant.entities(SEVERAL)));
    calls.put(
        Row.TAGS_FOR_TYPE,
        (tenant, n) ->
            full(tenant.tags().list(TagSearch.everything().allowedOn("deal").limit(PAGE))));
    calls.put(Row.BY_START, (tenant, n) -> full(tenant.taggings(by(TaggingSearch.Time.START))));
    calls.put(Row.BY_END, (tenant, n) -> full(tenant.taggings(by(TaggingSearch.Time.END))));
    calls.put(
        Row.APPLY,
        (tenant, n) -> tenant.apply(deal(entities + n), Apply.tags(tag(n % 3)).by(tagger(n))));
    calls.put(
        Row.REMOVE,
        (tenant, n) -> tenant.remove(deal(entities + n), Remove.tags(tag(n % 3)).by(tagger(n))));
    calls.put(Row.CREATE_TAG, (tenant, n) -> tenant.tags().create(TagEdit.named("new-" + n)));
    return calls;
  }

  static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(1_000_000 + number));
  }

  private EntityRef scattered(int number) {
    return deal((int) (number * 7_919L % entities));
  }

  /** A store must not look quick by finding nothing. */
  private static <T> CompletableFuture<?> full(CompletableFuture<Page<T>> answer) {
    return answer.thenAccept(
        page -> {
          if (page.items().size() != PAGE) {
            throw new IllegalStateException(
                "a page has %d items, not %d".formatted(page.items().size(), PAGE));
          }
        });
  }

  private static TaggingSearch by(TaggingSearch.Time time) {
    return TaggingSearch.orderedBy(time).from(NEXT_YEAR).limit(PAGE);
  }

  /** The chance of the tag of rank r is about 1/r. */
  private static Set<String> tagsOf(int entity) {
    var random = new SplittableRandom(entity);
    Set<String> tags = new TreeSet<>();
    while (tags.size() < TAGS_PER_ENTITY) {
      tags.add(tag((int) Math.pow(TAGS / 2.0 + 1, random.nextDouble()) - 1));
    }
    return tags;
  }

  private static String tag(int rank) {
    return "tag-" + rank;
  }

  private static String tagger(int number) {
    return "user-" + number % 50;
  }
}
