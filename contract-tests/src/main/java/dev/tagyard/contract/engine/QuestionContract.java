package dev.tagyard.contract.engine;

import static dev.tagyard.contract.engine.Deals.deal;
import static dev.tagyard.contract.engine.Deals.deals;
import static dev.tagyard.contract.engine.Deals.writeEach;
import static dev.tagyard.contract.engine.Outcomes.assertRefused;
import static dev.tagyard.contract.engine.Pages.walk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Compare;
import dev.tagyard.domain.search.FacetSearch;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.Similar;
import dev.tagyard.domain.search.TagSearch;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.Caches;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lists and questions that are longer than a block of a scan, or than the work budget. */
public interface QuestionContract extends MergeContract, WholeReadContract {
  @Test
  default void theStoreAndTheIndexGiveTheSameAnswers(Nodes nodes) {
    Tenant stored = nodes.start(node -> node.indexMemory(0)).tenant(Nodes.TENANT);
    Tenant frugal = nodes.start(node -> node.indexMemory(0).workBudget(40)).tenant(Nodes.TENANT);
    Caches.of(nodes.first()).awaitIndexBuilds();
    Tenant indexed = nodes.tenant();
    int size = factory().sizes().bulk();
    tagAtRandom(stored, size / 2, 1);
    indexed.facets(FacetSearch.everything()).join();
    tagAtRandom(stored, size / 2, 2);

    for (Search search :
        List.of(
            Search.where("t0 AND NOT (t1 OR t2)").order(Order.DESC),
            Search.where("NOT t0").ofType("car"),
            Search.where("t0 OR t3").by("u0"),
            Search.where("NOT t2").by("u0", "u1").everyTagger(),
            Search.everything().all("t0").exact().by("u0", "u2"))) {
      List<EntityRef> found = walk(indexed::entities, search.limit(size / 12));
      assertThat(found).as("%s", search).isNotEmpty().isEqualTo(walk(frugal::entities, search));
      assertThat(stored.entities(search.counted().limit(1)).join().total()).isEqualTo(found.size());
    }
    List<Function<Tenant, CompletableFuture<?>>> questions =
        List.of(
            tenant -> tenant.facets(FacetSearch.where("t1").limit(3)),
            tenant ->
                tenant.facets(
                    FacetSearch.everything().by("u1").counting(FacetSearch.Unit.TAGGINGS)),
            tenant -> tenant.taggers(TaggerSearch.where("t0").ofType("deal").counted().limit(1)),
            tenant -> tenant.similar(Similar.to(deal(1)).limit(5)),
            tenant -> tenant.compare(Compare.tags("t0", "t1")),
            tenant -> tenant.compare(Compare.taggers("u0", "u3")),
            tenant ->
                tenant.tags().list(TagSearch.everything().sortedBy(TagSearch.Sort.COUNT).limit(4)));
    questions.forEach(
        ask -> assertThat(ask.apply(indexed).join()).isEqualTo(ask.apply(stored).join()));
    assertThat(nodes.first().stats().indexBuilds()).isEqualTo(1);
  }

  @Test
  default void pastTheWorkBudgetAListIsShortAndACountIsRefused(Nodes nodes) {
    Tenant acme = nodes.start(node -> node.indexMemory(0).workBudget(20)).tenant(Nodes.TENANT);
    writeEach(acme, 40, Apply.tags("a", "b"));
    acme.apply(deal(999), Apply.tags("a")).join();
    Search search = Search.where("a AND NOT b").limit(1);

    Page<EntityRef> first = acme.entities(search).join();

    assertThat(first.items()).isEmpty();
    assertThat(first.next()).isNotNull();
    assertThat(walk(acme::entities, search)).containsExactly(deal(999));
    assertThat(assertRefused(Code.OVERLOADED, acme.entities(search.counted())).detail())
        .contains("index is turned off", "work budget of 20");
  }

  @Test
  default void theFirstPageOfATagReadsOnlyItsOwnKeys(Nodes nodes) {
    var store = new WatchedStore(nodes.openStore());
    Tagyard node = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork);
    Tenant acme = node.tenant(Nodes.TENANT);
    writeEach(acme, 70, Apply.tags("a"));
    store.takeKeys();

    assertThat(acme.expandedEntities(Search.where("a").limit(3)).join().items())
        .extracting(Entity::ref)
        .containsExactly(deal(0), deal(1), deal(10));
    assertThat(store.takeKeys()).isLessThan(40);
    assertThat(node.stats().indexBuilds()).isZero();
  }

  @Test
  default void aCursorIsGoodOnAnyNodeButOnlyForItsOwnList(Nodes nodes, Tenant acme) {
    writeEach(acme, 3, Apply.tags("a"));
    Search search = Search.where("a").limit(2);
    String cursor = acme.entities(search).join().next();

    assertThat(nodes.second().tenant(Nodes.TENANT).entities(search.after(cursor)).join().items())
        .containsExactly(deal(2));
    assertRefused(Code.INVALID_CURSOR, acme.entities(search.order(Order.DESC).after(cursor)));
    assertRefused(Code.INVALID_CURSOR, acme.entities(search.among(deals(3)).after(cursor)));
    assertRefused(Code.INVALID_CURSOR, acme.tags().list(TagSearch.everything().after(cursor)));
    assertRefused(
        Code.INVALID_CURSOR, nodes.first().tenant("globex").entities(search.after(cursor)));
  }

  @Test
  default void taggingsOfSeveralTagsAtOneInstantArePagedInKeyOrder(Tenant acme) {
    writeEach(acme, 12, Apply.tags("a", "b", "c").by("ann"));
    writeEach(acme, 12, Apply.tags("a", "b").by("bob"));
    TaggingSearch applied = TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).limit(7);

    for (Order order : Order.values()) {
      for (TaggingSearch search : List.of(applied.ofTag("a", "b", "c"), applied.by("ann", "bob"))) {
        assertThat(
                walk(acme::taggings, search.order(order)).stream()
                    .map(each -> each.tagging().key()))
            .hasSize(60)
            .doesNotHaveDuplicates()
            .isSortedAccordingTo(order.of(TaggingKey::compareTo));
      }
    }
  }

  @Test
  default void aPrefixFindsEachTagOnceByItsNameOrAnAlias(Nodes nodes, Tenant acme) {
    nodes.first().system().tags().create(TagEdit.named("a~system")).join();
    acme.tags().create(TagEdit.named("zebra").aliases(List.of("a~1", "a~2"))).join();
    acme.tags().create(TagEdit.named("a~b").aliases(List.of("a~c"))).join();
    acme.apply(deal(1), Apply.tags("a", "a~😀", "aé", "zebra")).join();
    TagSearch search = TagSearch.everything().startingWith("A~").limit(1);

    assertThat(walk(acme.tags()::list, search))
        .map(each -> each.tag().name().value())
        .containsExactly("a~b", "a~system", "a~😀", "zebra");
    assertThat(walk(acme.tags()::list, search.sortedBy(TagSearch.Sort.COUNT)))
        .map(each -> each.tag().name().value())
        .containsExactly("a~😀", "zebra", "a~b", "a~system");
    assertThat(walk(nodes.first().system().tags()::list, search))
        .map(each -> each.tag().name().value())
        .containsExactly("a~system");
  }

  @Test
  default void theTaggersOfAnEntityAreThoseWithAnActiveTagging(Tenant acme) {
    writeEach(acme, 2, Apply.tags("a").by("ann"));
    acme.apply(deal(0), Apply.tags("a", "b").by("bob")).join();
    acme.apply(deal(1), Apply.tags("a").by("cy").activateAfter(Duration.ofDays(1))).join();
    TaggerSearch search = TaggerSearch.everything().on(deal(0), deal(1)).limit(1);

    assertThat(walk(acme::taggers, search)).map(Tagger::id).containsExactly("ann", "bob");
    assertThat(walk(acme::taggers, search.everyEntity())).map(Tagger::id).containsExactly("ann");
    assertThat(walk(acme::taggers, search.all("b"))).map(Tagger::id).containsExactly("bob");
    assertThat(walk(acme::taggers, search.all("a").exact())).map(Tagger::id).containsExactly("ann");
  }

  @Test
  default void aPageOfACrowdOfTaggersDoesNotReadThemAll(Nodes nodes) {
    var store = new WatchedStore(nodes.openStore());
    Tenant acme = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    tagByEvery(1, acme, deal(0), "a");
    tagByEvery(2, acme, deal(0), "b");
    tagByEvery(3, acme, deal(1), "a");
    TaggerSearch search = TaggerSearch.everything().on(deal(0), deal(1)).limit(3);
    store.takeKeys();

    assertThat(firstTaggers(acme, search)).containsExactly("100", "101", "102");
    assertThat(store.takeKeys()).isLessThan(110);
    assertThat(firstTaggers(acme, search.after(acme.taggers(search).join().next())))
        .containsExactly("103", "104", "105");
    assertThat(firstTaggers(acme, search.order(Order.DESC))).containsExactly("219", "218", "217");
    assertThat(firstTaggers(acme, search.none("b"))).containsExactly("101", "103", "105");
    assertThat(firstTaggers(acme, search.all("a").exact())).containsExactly("101", "103", "105");
    assertThat(firstTaggers(acme, search.all("b").everyEntity()))
        .containsExactly("102", "108", "114");
    assertThat(firstTaggers(acme, search.by("150", "999"))).containsExactly("150");
    assertThat(firstTaggers(acme, search.ofType("car"))).isEmpty();
    assertThat(acme.taggers(search.counted()).join().total()).isEqualTo(120);

    acme.apply(deal(0), Apply.tags("a").by("000").activateAfter(Duration.ofDays(1))).join();
    assertThat(firstTaggers(acme, search)).containsExactly("100", "101", "102");
  }

  @Test
  default void aPageOfTaggersIsRightThoughAWriteOverlapsIt(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tenant acme = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork).tenant(Nodes.TENANT);
    tagByEvery(3, writer, deal(0), "a");
    writer.apply(deal(1), Apply.tags("a").by("ann")).join();
    TaggerSearch crowd = TaggerSearch.everything().on(deal(0)).limit(3);
    Apply pending = Apply.tags("a").by("000").activateAfter(Duration.ofDays(1));

    store.beforeScanOfEntity(() -> writer.replace(deal(0), Apply.tags("b").by("105")));
    assertThat(firstTaggers(acme, crowd)).containsExactly("102", "105", "108");

    writer.replace(deal(0), Apply.tags("a").by("105")).join();
    store.beforeScanOfEntity(() -> writer.apply(deal(0), pending));
    assertThat(firstTaggers(acme, crowd)).containsExactly("102", "105", "108");

    store.beforeScanOfEntity(() -> writer.apply(deal(1), pending));
    assertThat(firstTaggers(acme, TaggerSearch.everything().on(deal(1)))).containsExactly("ann");
  }

  @Test
  default void anOverlappingWriteDoesNotUseUpTheWorkBudget(Nodes nodes, Tenant writer) {
    var store = new WatchedStore(nodes.openStore());
    Tenant acme =
        nodes
            .startOn(store, node -> node.withoutBackgroundWork().workBudget(70))
            .tenant(Nodes.TENANT);
    tagByEvery(6, writer, deal(0), "a");
    tagByEvery(6, writer, deal(1), "a");
    TaggerSearch search = TaggerSearch.everything().on(deal(0), deal(1)).counted();
    Apply pending = Apply.tags("a").by("000").activateAfter(Duration.ofDays(1));

    store.beforeScanOfEntity(() -> writer.apply(deal(0), pending));

    assertThat(acme.taggers(search).join().total()).isEqualTo(20);
  }

  private static List<String> firstTaggers(Tenant tenant, TaggerSearch search) {
    return tenant.taggers(search).join().items().stream().map(Tagger::id).toList();
  }

  /** Has those of the taggers 100 to 219 that are multiples of {@code step} apply a tag. */
  private static void tagByEvery(int step, Tenant tenant, EntityRef entity, String tag) {
    IntStream.range(100, 220)
        .filter(tagger -> tagger % step == 0)
        .mapToObj(tagger -> tenant.apply(entity, Apply.tags(tag).by(Integer.toString(tagger))))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void tagAtRandom(Tenant tenant, int taggings, long seed) {
    var random = new Random(seed);
    List<CompletableFuture<Entity>> writes = new ArrayList<>();
    for (int i = 0; i < taggings; i++) {
      int number = random.nextInt(taggings / 2);
      EntityRef entity = number % 3 == 0 ? EntityRef.of("car", "c" + number) : deal(number);
      String tag = "t" + random.nextInt(1 + random.nextInt(8));
      String tagger = "u" + random.nextInt(1 + random.nextInt(4));
      writes.add(
          random.nextInt(8) == 0
              ? tenant.remove(entity, Remove.tags(tag))
              : tenant.apply(entity, Apply.tags(tag).by(tagger)));
    }
    writes.forEach(CompletableFuture::join);
  }
}
