package dev.tagyard.bench.part;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Site;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reading and erasing one entity's past with ten times the log, and a bulk change with its undo.
 */
final class History {
  private static final String HEADING = "History, bulk changes and undo";
  private static final TenantRequests TENANT = TenantRequests.MAIN;
  private static final int TAGGINGS = 500_000;
  private static final int SAMPLES = 1_000;
  private static final int ERASURES = 20;
  private static final int WRITES_PER_SECOND = 50;
  private static final int CONNECTIONS = 32;
  private static final Duration POLL = Duration.ofMillis(5);

  private History() {}

  static void measure(Run run) {
    var all = new Dataset(run.settings().scaled(TAGGINGS));
    var tenth = new Dataset(all.taggings() / 10);
    Goals goals = run.report().goals(HEADING);
    Instant before = Instant.now().minusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
    try (Site largeSite = run.rig().emptySite();
        Site smallSite = run.rig().emptySite();
        Node large = largeSite.node();
        Node small = smallSite.node();
        Connection toLarge = large.connect();
        Connection toSmall = small.connect()) {
      warmUp(large, toLarge, tenth);
      warmUp(small, toSmall, tenth);
      small.importRows(TENANT, tenth.rows());
      double importRate = all.taggings() / large.importRows(TENANT, all.rows());
      var random = new Random(1);
      BiConsumer<String, String> compare =
          (work, rest) -> {
            Function<Dataset, Request> request =
                data -> TENANT.get(pathOf(random.nextInt(data.entities())) + rest);
            Duel duel =
                Duel.of(
                    run.settings().samples(SAMPLES),
                    () -> toLarge.call(request.apply(all)),
                    () -> toSmall.call(request.apply(tenth)));
            judge(goals, work, duel);
          };
      compare.accept("a page of history", "/history");
      compare.accept("as-of", "?asOf=" + before);

      var erased = new AtomicInteger();
      Consumer<Connection> erase =
          connection ->
              finish(
                  connection,
                  TENANT,
                  Request.of(
                      "DELETE", TENANT.path(pathOf(erased.getAndIncrement()) + "?erase=true"), ""));
      changeAndUndo(goals, large, toLarge, all, importRate);
      judge(
          goals,
          "erasing an entity",
          Duel.of(
              run.settings().samples(ERASURES),
              () -> erase.accept(toLarge),
              () -> erase.accept(toSmall)));
    }
  }

  private static void warmUp(Node node, Connection connection, Dataset data) {
    var tenant = new TenantRequests("warm-up");
    node.importRows(tenant, data.rows());
    for (int round = 0; round < 3; round++) {
      finish(connection, tenant, undo(tenant, finish(connection, tenant, bulk(tenant))));
    }
  }

  private static void changeAndUndo(
      Goals goals, Node node, Connection connection, Dataset data, double importRate) {
    String entities = Figures.exact(data.entities());
    try (var writes =
        new Trickle(
            node.port(),
            CONNECTIONS,
            WRITES_PER_SECOND,
            turn ->
                TENANT.apply(
                    Dataset.id(turn % data.entities()),
                    List.of("single-" + turn / data.entities()),
                    "ann"))) {
      long start = System.nanoTime();
      JsonNode change = finish(connection, TENANT, bulk(TENANT));
      double changeSeconds = Timings.secondsSince(start);
      start = System.nanoTime();
      JsonNode undo = finish(connection, TENANT, undo(TENANT, change));
      double undoSeconds = Timings.secondsSince(start);
      Expect.equal("entities changed", data.entities(), change.path("changed").asInt());
      Expect.equal("entities undone", data.entities(), undo.path("changed").asInt());
      goals.judgeRatio(
          "a bulk apply to " + entities + " entities, a second, against imported rows",
          data.entities() / changeSeconds,
          importRate,
          Goal.atLeast(0.7));
      goals.judgeRatio(
          "its undo, a second, against imported rows",
          data.entities() / undoSeconds,
          importRate,
          Goal.atLeast(0.7));
      goals.note("single applies meanwhile, ms (p50 / p99)", Figures.percentiles(writes.stop()));
    }
    Expect.equal(
        "entities with the tag after the undo", 0L, connection.call(TENANT.count("bulk")).total());
  }

  private static void judge(Goals goals, String work, Duel duel) {
    goals.judgeRatio(
        work + ", ms, against a tenth of the log",
        duel.first().p50(),
        duel.second().p50(),
        Goal.atMost(1.5));
  }

  private static Request bulk(TenantRequests tenant) {
    return Request.of(
        "POST", tenant.path("bulk"), "{\"filter\":{},\"op\":\"apply\",\"tags\":[\"bulk\"]}");
  }

  private static Request undo(TenantRequests tenant, JsonNode job) {
    return Request.of("POST", tenant.path("undo"), "{\"job\":" + job.get("id") + "}");
  }

  /** Starts a job, and returns it once it is done. */
  private static JsonNode finish(Connection connection, TenantRequests tenant, Request start) {
    JsonNode job = connection.call(start).json();
    for (int polls = 1; job.path("status").asText().equals("running"); polls++) {
      Trickle.sleep(POLL.multipliedBy(Math.min(polls, 10)));
      job = connection.call(tenant.get("jobs/" + job.path("id").asText())).json();
    }
    Expect.equal("the status of " + job, "done", job.path("status").asText());
    return job;
  }

  private static String pathOf(int entity) {
    return "entities/" + Dataset.TYPE + "/" + Dataset.id(entity);
  }
}
