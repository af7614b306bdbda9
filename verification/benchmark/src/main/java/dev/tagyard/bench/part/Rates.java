package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Load;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.bench.question.Churn;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.question.Question;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Calls a second from 64 connections, and rows a second of an import. */
final class Rates {
  private static final TenantRequests TENANT = TenantRequests.MAIN;
  private static final int WRITES_A_SECOND_BESIDE_COUNTS = 40;

  /** Of two nodes, one that gets less than this share of the writes counts as starved. */
  private static final double FAIR_SHARE = 0.25;

  private Rates() {}

  static void reads(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    try (Node node = corpus.site().indexNode()) {
      node.buildIndex(TENANT, Filter.A.query());
      Load load = Load.on(node.port());
      Request nothing = Request.get("/health/live");
      double entities =
          report(run, "`GET E`", run.sustain(load, run.settings().warmUp(), corpus::nextRead));
      double counts = report(run, "counts", counts(run, corpus.data(), node));
      if (run.hasGoals()) {
        // Last, when the server is at its warmest.
        double idle =
            report(
                run,
                "a route that does nothing",
                run.sustain(load, run.settings().shortWarmUp(), () -> nothing));
        Goals goals = run.goals();
        goals.judgeRatio(
            "`GET E` a second, against a route that does nothing",
            entities,
            idle,
            Goal.atLeast(0.2));
        goals.judgeRatio(
            "counts a second, against a route that does nothing", counts, idle, Goal.atLeast(0.12));
      }
    }
  }

  static void writes(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    double imports = corpus.data().taggings() / corpus.importSeconds();
    rates(run).put("CSV import, rows", run.store(), imports);
    try (Node node = corpus.site().node()) {
      double applies =
          report(
              run,
              "single applies",
              applies(run, corpus::nextApply, List.of(node), run.settings().warmUp()));
      if (run.hasGoals()) {
        Peers peers = run.peers().get();
        peers.insertRate(run.settings().window());
        double inserts = peers.insertRate(run.settings().window());
        Goals goals = run.goals();
        goals.judgeRatio(
            "single applies a second, against a bare `INSERT`",
            applies,
            inserts,
            Goal.atLeast(0.5));
        goals.judgeRatio(
            "imported rows a second, against a bare `INSERT`", imports, inserts, Goal.atLeast(1.3));
        twoNodes(run, corpus, node, applies);
      }
      if (!run.released()) {
        keyedApplies(run, corpus, node);
      }
    }
  }

  /** The two kinds take turns, in mirrored order, so that a growing store favours neither. */
  private static void keyedApplies(Run run, Corpus corpus, Node node) {
    Supplier<Request> keyed = () -> corpus.nextApply().withKey(UUID.randomUUID().toString());
    List<Node> nodes = List.of(node);
    Duration warmUp = run.settings().shortWarmUp();
    double before = applies(run, corpus::nextApply, nodes, warmUp).rate();
    double first = applies(run, keyed, nodes, warmUp).rate();
    double second = report(run, "single applies with a key", applies(run, keyed, nodes, warmUp));
    double after = applies(run, corpus::nextApply, nodes, warmUp).rate();

    if (run.hasGoals()) {
      run.goals()
          .judgeRatio(
              "applies a second without an idempotency key, against with one",
              (before + after) / 2,
              (first + second) / 2,
              Goal.atMost(1.25));
    }
  }

  private static void twoNodes(Run run, Corpus corpus, Node first, double oneNode) {
    try (Node second = corpus.site().node()) {
      Load.on(second.port()).during(run.settings().warmUp(), corpus::nextApply);
      Load.Result both =
          applies(run, corpus::nextApply, List.of(first, second), run.settings().shortWarmUp());
      double share = Collections.min(both.byPort().values()) / (double) both.timings().count();
      Goals goals = run.goals();
      goals.judgeRatio(
          "applies a second on two nodes, against one",
          report(run, "single applies on two nodes", both),
          oneNode,
          Goal.atLeast(0.9));
      goals.judge("the slower node's share of those", share, Goal.atLeast(FAIR_SHARE));
    }
  }

  /** The feed shows that each call was a write. */
  private static Load.Result applies(
      Run run, Supplier<Request> next, List<Node> nodes, Duration warmUp) {
    var load = new Load(Load.CONNECTIONS, nodes.stream().map(Node::port).toList());
    load.during(warmUp, next);
    long before = nodes.get(0).head(TENANT);
    Load.Result result = load.during(run.settings().window(), next);
    Expect.that(
        nodes.get(0).head(TENANT) - before >= result.timings().count(), "an apply has no event");
    return result;
  }

  /** The three counts in turn, while one more connection adds and deletes entities with A and B. */
  private static Load.Result counts(Run run, Dataset data, Node node) {
    List<Request> counts =
        Filter.COMPOUND.stream().map(filter -> checkedCount(filter, data)).toList();
    var churn = new Churn(Question.firstPage(Filter.A_AND_B));
    List<String> tags = Filter.A_AND_B.satisfyingTags().stream().map(Dataset::name).toList();
    IntFunction<Request> write =
        step ->
            Churn.adds(step)
                ? TENANT.apply(churn.entityAt(step), tags, "churn")
                : TENANT.forget(churn.entityAt(step));
    var turn = new AtomicInteger();
    try (var writes = new Trickle(node.port(), 1, WRITES_A_SECOND_BESIDE_COUNTS, write)) {
      Load.Result result =
          run.sustain(
              Load.on(node.port()),
              run.settings().warmUp(),
              () -> counts.get(turn.getAndIncrement() % counts.size()));
      writes.stop();
      IntStream.range(Churn.ENTITIES, Churn.STEPS).mapToObj(write).forEach(node::call);
      return result;
    }
  }

  private static Request checkedCount(Filter filter, Dataset data) {
    long imported = filter.matches(data).count();
    long most = imported + (filter == Filter.A_NOT_B ? 0 : Churn.ENTITIES);
    String wrong = "a wrong count of " + filter;
    return TENANT
        .count(filter.query())
        .checking(reply -> Expect.that(imported <= reply.total() && reply.total() <= most, wrong));
  }

  private static double report(Run run, String work, Load.Result result) {
    rates(run)
        .put(
            work,
            run.store(),
            Figures.number(result.rate()) + " (" + Figures.percentiles(result.timings()) + ")");
    return result.rate();
  }

  private static Table rates(Run run) {
    return run.report().table("Rates, a second (p50 / p99 in ms)");
  }
}
