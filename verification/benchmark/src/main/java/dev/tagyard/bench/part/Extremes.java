package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Reply;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Site;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shapes of data and of questions that could grow badly, each beside a modest one. */
final class Extremes {
  private static final int SAMPLES = 400;
  private static final int TAGGERS = 20_000;
  private static final int TAGS = 200_000;
  private static final int NAMES = 256;
  private static final int SCATTERED_ROWS = 50_000;

  private Extremes() {}

  static void longConditions(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    try (Node node = corpus.site().indexNode();
        Connection connection = node.connect()) {
      node.buildIndex(TenantRequests.MAIN, Filter.A.query());
      var pair = new Pair(run, connection, NAMES + " names", "2 names");
      Dataset data = corpus.data();
      pair.compare("count of any of the commonest", countOfAny(data, NAMES), countOfAny(data, 2));
      pair.compare(
          "first page of those",
          TenantRequests.MAIN.page(anyOf(NAMES), 20, null),
          TenantRequests.MAIN.page(anyOf(2), 20, null));
      pair.compare(
          "top 20 facets of those",
          TenantRequests.MAIN.facets(anyOf(NAMES), 20),
          TenantRequests.MAIN.facets(anyOf(2), 20));
    }
  }

  static void manyTaggers(Run run) {
    int taggers = run.settings().scaled(TAGGERS);
    var tenant = new TenantRequests("popular");
    try (Site site = run.rig().emptySite();
        Node node = site.node();
        Connection connection = node.connect()) {
      node.importCsv(
          tenant,
          Dataset.Row.HEADER,
          IntStream.range(1, taggers).mapToObj(n -> Dataset.TYPE + ",1,liked,user-" + n));
      connection.call(tenant.apply(2, List.of("liked"), "user-1"));
      var pair =
          new Pair(run, connection, Figures.exact(taggers) + " taggers of an entity", "2 taggers");
      pair.compare("the last tagger applies, or removes", toggle(tenant, 1), toggle(tenant, 2));
      connection.call(tenant.apply(1, List.of("liked"), "last"));
      connection.call(tenant.apply(2, List.of("liked"), "last"));
      pair.compare("`GET E`", taggersAre(tenant, 1, taggers), taggersAre(tenant, 2, 2));
      pair.compare(
          "first page of its taggers",
          tenant.get("taggers?limit=20&entity=item:1"),
          tenant.get("taggers?limit=20&entity=item:2"));
    }
  }

  static void manyTags(Run run) {
    int tags = run.settings().scaled(TAGS);
    int fewer = Math.max(20, tags / 100);
    var large = new TenantRequests("large");
    var small = new TenantRequests("small");
    try (Site site = run.rig().emptySite();
        Node node = site.indexNode();
        Connection connection = node.connect()) {
      importTags(node, small, fewer);
      importTags(node, large, tags);
      site.settling().run();
      // Ranking many tags is too much work for the store, so it waits for the index.
      node.insist(small.get("tags?limit=1&sort=count"));
      node.insist(large.get("tags?limit=1&sort=count"));
      var pair =
          new Pair(run, connection, Figures.exact(tags) + " tags", Figures.exact(fewer) + " tags");
      BiConsumer<String, String> compare =
          (query, first) -> {
            Consumer<Reply> check = reply -> Expect.equal(query, first, reply.names().get(0));
            String target = "tags?limit=20&" + query;
            pair.compare(
                "`" + query + "`",
                large.get(target).checking(check),
                small.get(target).checking(check));
          };
      compare.accept("prefix=n1", "n1");
      compare.accept("sort=count", "top");
      compare.accept("prefix=n1&sort=count", "n1");
    }
  }

  /** The corpus arrives an entity at a time. Here the same rows come in no order at all. */
  static void scatteredImport(Run run) {
    var data = new Dataset(run.settings().scaled(SCATTERED_ROWS));
    try (Site site = run.rig().emptySite();
        Node node = site.node()) {
      node.importRows(new TenantRequests("warm-up"), data.scatteredRows());
      Table table =
          run.report()
              .table(
                  "Import of "
                      + Figures.exact(data.taggings())
                      + " rows by their order, in rows a second");
      table.put(
          "an entity's rows together",
          run.store(),
          data.taggings() / node.importRows(new TenantRequests("together"), data.rows()));
      table.put(
          "all rows shuffled",
          run.store(),
          data.taggings() / node.importRows(new TenantRequests("shuffled"), data.scatteredRows()));
    }
  }

  /** Each tag is on one entity, and {@code top} is on two. */
  private static void importTags(Node node, TenantRequests tenant, int tags) {
    node.importCsv(
        tenant,
        "entity_type,entity_id,tag",
        Stream.concat(
            Stream.of("item,0,top", "item,1,top"),
            IntStream.range(1, tags).mapToObj(n -> "item," + n / 10 + ",n" + n)));
  }

  private static Supplier<Request> toggle(TenantRequests tenant, int entity) {
    var turn = new AtomicInteger();
    return () ->
        turn.getAndIncrement() % 2 == 0
            ? tenant.apply(entity, List.of("liked"), "last")
            : tenant.remove(entity, "liked?tagger=last");
  }

  private static Request taggersAre(TenantRequests tenant, int entity, int taggers) {
    return tenant
        .entity(entity)
        .checking(
            reply -> Expect.equal("taggers", taggers, reply.json().at("/tags/0/taggers").asInt()));
  }

  private static String anyOf(int names) {
    return IntStream.range(0, names).mapToObj(Dataset::name).collect(Collectors.joining(" OR "));
  }

  private static Request countOfAny(Dataset data, int names) {
    long expected =
        IntStream.range(0, data.entities())
            .filter(entity -> data.tagsOf(entity).anyMatch(tag -> tag < names))
            .count();
    return TenantRequests.MAIN
        .count(anyOf(names))
        .checking(reply -> Expect.equal("a count", expected, reply.total()));
  }

  private record Pair(Run run, Connection connection, String extreme, String modest) {
    void compare(String work, Request large, Request small) {
      compare(work, () -> large, () -> small);
    }

    void compare(String work, Supplier<Request> large, Supplier<Request> small) {
      Duel duel =
          Duel.of(
              run.settings().samples(SAMPLES),
              () -> connection.call(large.get()),
              () -> connection.call(small.get()));
      Table table = run.report().table("Extremes on " + run.store() + ", in ms (p50 / p99)");
      String row = extreme + " against " + modest + ": " + work;
      table.put(row, "extreme", duel.first());
      table.put(row, "modest", duel.second());
      table.put(row, "ratio of p50", duel.first().p50() / duel.second().p50());
    }
  }
}
