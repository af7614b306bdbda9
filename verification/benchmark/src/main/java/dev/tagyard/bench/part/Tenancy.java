package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Rig;
import dev.tagyard.bench.rig.Vitals;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** What tenants cost, and what they cost each other. */
final class Tenancy {
  private static final int SAMPLES = 1_000;
  private static final int PROBES_A_SECOND = 100;
  private static final int PROBE_CONNECTIONS = 4;
  private static final int IMPORTED_ROWS = 100_000;

  private Tenancy() {}

  static void manyTenants(Run run) {
    Rig.Crowd crowd = run.rig().crowd();
    Table table =
        run.report().table(Figures.exact(crowd.tenants()) + " small tenants on " + run.store());
    String spread = "any tenant";
    String one = "always the same";
    table.put("tenants made a second, by a new node", spread, crowd.rate());
    var random = new Random(3);
    var entities = new AtomicLong(1);
    try (Node node = crowd.site().node();
        Vitals vitals = node.vitals();
        Connection connection = node.connect()) {
      BiConsumer<String, Function<TenantRequests, Request>> compare =
          (work, request) -> {
            Duel duel =
                Duel.of(
                    run.settings().samples(SAMPLES),
                    () ->
                        connection.call(
                            request.apply(Rig.Crowd.tenant(random.nextInt(crowd.tenants())))),
                    () -> connection.call(request.apply(Rig.Crowd.tenant(0))));
            table.put(work + ", ms (p50 / p99)", spread, duel.first());
            table.put(work + ", ms (p50 / p99)", one, duel.second());
          };
      Function<TenantRequests, Request> count =
          tenant ->
              tenant
                  .count("red AND green")
                  .checking(reply -> Expect.equal("a count", 1L, reply.total()));
      connection.call(count.apply(Rig.Crowd.tenant(0)));
      table.put("heap after a count in each, MB", one, vitals.liveHeapMb());
      compare.accept("`GET E`", tenant -> tenant.entity(1));
      compare.accept("count", count);
      compare.accept(
          "single apply",
          tenant -> tenant.apply(entities.incrementAndGet(), List.of("red"), "ann"));
      Load.on(node.port()).times(crowd.tenants(), n -> count.apply(Rig.Crowd.tenant(n)));
      table.put("heap after a count in each, MB", spread, vitals.liveHeapMb());
    }
  }

  /** A small tenant reads, counts and applies in turn while the node works for a large one. */
  static void neighbours(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    // Applies may have added matches since the import.
    long imports = Filter.A_AND_B.matches(corpus.data()).count();
    Request firstCount =
        TenantRequests.MAIN
            .count(Filter.A_AND_B.query())
            .checking(reply -> Expect.that(reply.total() >= imports, "a count lost matches"));
    var small = new TenantRequests("small");
    var entities = new AtomicLong();
    IntFunction<Request> probe =
        turn ->
            switch (turn % 3) {
              case 0 -> small.apply(entities.incrementAndGet(), List.of("red"), "ann");
              case 1 -> small.entity(1);
              default -> small.count("red");
            };
    Table table =
        run.report().table("A small tenant's calls beside a large one, in ms (p50 / p99)");
    try (Node node = corpus.site().indexNode()) {
      BiFunction<String, Runnable, Double> p99 =
          (work, busy) -> {
            try (var probes = new Trickle(node.port(), PROBE_CONNECTIONS, PROBES_A_SECOND, probe)) {
              busy.run();
              Timings timings = probes.stop();
              table.put(work, run.store(), timings);
              return timings.p99();
            }
          };
      var turn = new AtomicInteger();
      new Load(PROBE_CONNECTIONS, List.of(node.port()))
          .during(run.settings().warmUp(), () -> probe.apply(turn.getAndIncrement()));
      var imported = new Dataset(run.settings().scaled(IMPORTED_ROWS));
      double alone = p99.apply("alone", () -> Trickle.sleep(run.settings().shortWarmUp()));
      BiConsumer<String, Runnable> beside =
          (work, busy) ->
              run.goals()
                  .judgeRatio(
                      "a small tenant's p99 " + work + ", ms, against alone",
                      p99.apply(work, busy),
                      alone,
                      Goal.atMost(3));
      beside.accept(
          "while a neighbour imports",
          () -> node.importRows(new TenantRequests("importing"), imported.rows()));
      beside.accept(
          "while a neighbour's index is built",
          () -> {
            node.insist(firstCount);
            node.buildIndex(TenantRequests.MAIN, Filter.A.query());
          });
    }
  }
}
