package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.Subscribers;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Site;
import dev.tagyard.bench.rig.Vitals;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;

/**
 * A long mixed load in a small heap. What it applies expires, so the data stays the same size and
 * any growth is the server's own. Each interval opens new connections and streams.
 */
final class Soak {
  private static final int HEAP_MB = 512;
  private static final int INTERVALS = 20;
  private static final int CONNECTIONS = 16;
  private static final int STREAMS = 10;
  private static final int TENANTS = 50;
  private static final int SMALL_ENTITIES = 100;
  private static final int TAGGINGS = 150_000;
  private static final TenantRequests MAIN = TenantRequests.MAIN;

  /** A figure is flat if its last quarter is within this of its second. */
  private static final double FLAT = 1.1;

  private final Dataset data;
  private final Random random = new Random(4);

  private Soak(Dataset data) {
    this.data = data;
  }

  static void measure(Run run) {
    Corpus corpus = run.rig().ownCorpus(run.settings().scaled(TAGGINGS));
    try (Site site = corpus.whole().site();
        Node node = site.node(HEAP_MB);
        Vitals vitals = node.vitals()) {
      node.buildIndex(MAIN, Filter.A.query());
      node.call(
          Request.of(
              "PUT", MAIN.path("rules/big"), "{\"when\":\"state.amount > 50\",\"apply\":\"big\"}"));
      new Soak(corpus.data()).watch(run, node, vitals);
    }
  }

  private void watch(Run run, Node node, Vitals vitals) {
    Map<String, DoubleSupplier> gauges = new LinkedHashMap<>();
    gauges.put("heap after GC, MB", vitals::liveHeapMb);
    gauges.put("threads", vitals::threads);
    gauges.put("open sockets and files", vitals::openDescriptors);
    gauges.put("connections to the store", run.rig()::connections);
    Map<String, double[]> history = new LinkedHashMap<>();
    Duration interval = run.settings().soak().dividedBy(INTERVALS);
    Table table =
        run.report().table("Mixed load on " + run.store() + " in a " + HEAP_MB + " MB heap");
    for (int i = 0; i < INTERVALS; i++) {
      String row = "after " + Figures.number(interval.toMillis() * (i + 1) / 60_000.0) + " min";
      try (var subscribers = new Subscribers(node.port(), MAIN, node.head(MAIN), STREAMS)) {
        Load.Result result =
            new Load(CONNECTIONS, List.of(node.port())).during(interval, this::next);
        subscribers.awaitEvent(node.head(MAIN));
        table.put(row, "calls a second", result.rate());
        table.put(row, "ms (p50 / p99)", result.timings());
        for (Map.Entry<String, DoubleSupplier> gauge : gauges.entrySet()) {
          double value = gauge.getValue().getAsDouble();
          history.computeIfAbsent(gauge.getKey(), unused -> new double[INTERVALS])[i] = value;
          table.put(row, gauge.getKey(), value);
        }
      }
    }
    Goals flatness = run.report().goals("The mixed load's last quarter against its second");
    history.forEach(
        (gauge, values) ->
            flatness.judgeRatio(
                gauge, meanOfQuarter(values, 3), meanOfQuarter(values, 1), Goal.atMost(FLAT)));
  }

  private static double meanOfQuarter(double[] values, int quarter) {
    return Arrays.stream(values, quarter * INTERVALS / 4, (quarter + 1) * INTERVALS / 4)
        .average()
        .orElseThrow();
  }

  private Request next() {
    int id = Dataset.id(random.nextInt(data.entities()));
    String tag = Dataset.name(Dataset.randomTag(random));
    String query = Filter.COMPOUND.get(random.nextInt(Filter.COMPOUND.size())).query();
    TenantRequests small = Rig.Crowd.tenant(random.nextInt(TENANTS));
    int smallId = random.nextInt(SMALL_ENTITIES);
    return switch (random.nextInt(12)) {
      case 0, 1 -> MAIN.applyEnding(id, tag, "activeFor", "PT10S");
      case 2 -> MAIN.putState(Dataset.id(smallId), "{\"amount\":" + random.nextInt(100) + "}");
      case 3 -> MAIN.count(query);
      case 4 -> MAIN.page(query, 20, null);
      case 5 -> MAIN.facets(tag, 20);
      case 6 -> MAIN.get("tags?limit=20&prefix=" + tag.substring(0, 4));
      case 7 ->
          random.nextBoolean()
              ? small.apply(smallId, List.of("red"), "ann")
              : small.remove(smallId, "red");
      case 8 -> small.count("red");
      default -> MAIN.entity(id);
    };
  }
}
