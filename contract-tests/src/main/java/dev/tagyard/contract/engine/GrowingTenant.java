package dev.tagyard.contract.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.fault.ForwardingStore;
import dev.tagyard.domain.Order;
import dev.tagyard.domain.Page;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.search.TaggerSearch;
import dev.tagyard.domain.search.TaggingSearch;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.port.Head;
import dev.tagyard.port.LogPage;
import dev.tagyard.port.Store;
import dev.tagyard.port.TagRepository;
import java.time.Period;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A tenant whose entities, taggers and tags grow together, and what its simplest reads cost. */
final class GrowingTenant {
  private static final int PAGE = 3;
  private static final Search HOT = Search.where("hot").limit(PAGE);
  private static final Map<String, Function<Tenant, CompletableFuture<?>>> READS =
      Map.of(
          "an entity",
          acme -> acme.entity(deal(1)),
          "several entities",
          acme -> acme.lookup(List.of(deal(1), deal(2))),
          "an entity's events",
          acme -> acme.events(EventQuery.ALL.entity(deal(1))),
          "a tag and its counts",
          acme -> acme.tags().get("hot"),
          "an entity's taggings",
          acme -> acme.taggings(TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).on(deal(1))),
          "a tag's first entities",
          acme -> acme.entities(HOT),
          "a tag's last entities",
          acme -> acme.entities(HOT.order(Order.DESC)),
          "a tag's first entities of a type",
          acme -> acme.entities(HOT.ofType("deal")),
          "a tag's first entities, expanded",
          acme -> acme.expandedEntities(HOT),
          "a tag's first taggings",
          acme ->
              acme.taggings(
                  TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).ofTag("hot").limit(PAGE)));

  private static final TaggingSearch BY_END = TaggingSearch.orderedBy(TaggingSearch.Time.END);
  private static final TaggingSearch OF_HOT =
      TaggingSearch.orderedBy(TaggingSearch.Time.APPLIED).ofTag("hot");

  /** Each has one item, and a filter with one rare part. */
  private static final Map<String, Function<Tenant, CompletableFuture<? extends Page<?>>>>
      SELECTIVE =
          Map.of(
              "ends of a rare tag", acme -> acme.taggings(BY_END.ofTag("rare")),
              "ends of a rare tagger", acme -> acme.taggings(BY_END.by("seldom")),
              "a tag's pending taggings", acme -> acme.taggings(OF_HOT.withStatus(Status.PENDING)),
              "a tag's taggings by a rare tagger", acme -> acme.taggings(OF_HOT.by("seldom")),
              "a tag's taggings of a rare type", acme -> acme.taggings(OF_HOT.ofType("yacht")),
              "taggers of a rare type",
                  acme -> acme.taggers(TaggerSearch.everything().ofType("yacht")),
              "taggers of a rare tag", acme -> acme.taggers(TaggerSearch.where("rare")),
              "a tag's entities by a rare tagger", acme -> acme.entities(HOT.by("seldom")));

  private final Nodes nodes;
  private final Tenant writer;
  private int size;

  /** The calls that a read made on the store, and the keys and records that they returned. */
  record Reading(int calls, int records) {}

  GrowingTenant(Nodes nodes) {
    this.nodes = nodes;
    this.writer = nodes.startQuiet().tenant(Nodes.TENANT);
    writer
        .apply(
            EntityRef.of("yacht", "1"), Apply.tags("hot").by("seldom").activeFor(Period.ofDays(9)))
        .join();
    writer.apply(deal(0), Apply.tags("rare").by("ann").activeFor(Period.ofDays(9))).join();
    writer.apply(deal(0), Apply.tags("hot").by("ann").activateAfter(Period.ofDays(1))).join();
  }

  void growTo(int entities) {
    IntStream.range(size, entities)
        .mapToObj(
            number ->
                number % 8 == 7
                    ? writer.apply(EntityRef.of("case", "c" + number), Apply.tags("tag-" + number))
                    : writer.apply(
                        deal(number),
                        Apply.tags("hot").by("tagger-" + number).activeFor(Period.ofDays(7))))
        .toList()
        .forEach(CompletableFuture::join);
    size = entities;
  }

  /** Each read is the first on a new node, so that no cache hides what it needs. */
  Map<String, Reading> readings() {
    Map<String, Reading> readings = new TreeMap<>();
    Map<String, Function<Tenant, CompletableFuture<?>>> reads = new HashMap<>(READS);
    SELECTIVE.forEach(
        (name, list) ->
            reads.put(
                name,
                acme ->
                    list.apply(acme)
                        .thenAccept(page -> assertThat(page.items()).as(name).hasSize(1))));
    reads.forEach(
        (name, read) -> {
          var store = new CountingStore(nodes.openStore());
          Tagyard node = nodes.startOn(store, Tagyard.Builder::withoutBackgroundWork);
          read.apply(node.tenant(Nodes.TENANT)).join();
          readings.put(name, new Reading(store.calls.get(), store.records.get()));
          nodes.stop(node);
        });
    return readings;
  }

  private static EntityRef deal(int number) {
    return EntityRef.of("deal", Integer.toString(1_000 + number));
  }

  private static final class CountingStore extends ForwardingStore {
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger records = new AtomicInteger();
    private final TagRepository uncounted;

    CountingStore(Store store) {
      super(store);
      uncounted = store.repository();
    }

    /** The system's head is read again by the clock, whatever the call. */
    @Override
    public CompletableFuture<Head> head(TenantId tenant) {
      return tenant.isSystem() ? uncounted.head(tenant) : super.head(tenant);
    }

    @Override
    protected <T> CompletableFuture<T> aroundRead(Supplier<CompletableFuture<T>> call) {
      calls.incrementAndGet();
      return call.get()
          .thenApply(
              found -> {
                records.addAndGet(sizeOf(found));
                return found;
              });
    }

    private static int sizeOf(Object found) {
      if (found instanceof Collection<?> list) {
        return list.size();
      }
      if (found instanceof Map<?, ?> map) {
        return map.size();
      }
      return found instanceof LogPage page ? page.events().size() : 1;
    }
  }
}
