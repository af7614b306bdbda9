package dev.tagyard.faults;

import static java.util.function.Predicate.not;

import dev.tagyard.faults.check.Findings;
import dev.tagyard.faults.check.Promise;
import dev.tagyard.faults.cluster.Cluster;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.load.Api;
import dev.tagyard.faults.load.JobKind;
import dev.tagyard.faults.load.Receiver;
import dev.tagyard.faults.load.Traffic;
import dev.tagyard.faults.load.Trial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One run: drill a cluster, load it, harm it, let it settle, and judge it. */
final class Run {
  /**
   * Beyond every lease and scheduled end, so that the run need not wait for them. Past a minute,
   * nodes would refuse writes.
   */
  private static final Duration LEAP = Duration.ofSeconds(50);

  /** More would only queue for a node, and strike after the run was meant to end. */
  private static final int FAULTS_AT_ONCE = 4;

  private final Options options;
  private final Consumer<String> progress;
  private final Figures figures = new Figures();
  private final Findings findings = new Findings();
  private long loadBegan;

  Run(Options options, Consumer<String> progress) {
    this.options = options;
    this.progress = progress;
  }

  Report perform() {
    Path logs = options.logs.resolve(Figures.label(options.store));
    try (var cluster = new Cluster(options.store, options.nodes, logs);
        var receiver = new Receiver();
        var crew = new Crew()) {
      var api = new Api(cluster.nodes(), findings);
      List<Trial> trials = new ArrayList<>(drill(cluster.nodes(), api, receiver));

      crew.forEach(cluster.nodes().stream().filter(not(Node::isRunning)).toList(), Node::start);
      var traffic = new Traffic(api, receiver);
      traffic.prepare();
      cluster.snapshotStore();
      var saboteur = new Saboteur(options, cluster, api, crew, figures);
      load(traffic, saboteur, crew);
      trials.addAll(saboteur.trials());

      progress.accept("settling and judging");
      cluster.nodes().forEach(node -> node.setClockOff(LEAP));
      traffic.judge(findings, figures);
      crew.forEach(trials, trial -> trial.judge(findings));
      progress.accept("checking the store");
      cluster
          .stopAndCheck()
          .ifPresent(complaint -> findings.add(Promise.CHECK_CLEAN, "%s", complaint));
    }
    return new Report(figures, findings);
  }

  private List<Trial> drill(List<Node> nodes, Api api, Receiver receiver) {
    if (options.drills == 0) {
      return List.of();
    }
    nodes.get(0).start();
    var drills = new Drills(nodes, api, receiver, figures);
    if (!options.store.hasAClock()) {
      progress.accept("drill: wrong-year");
      drills.wrongYear(options.store);
    }
    for (int number = 0; number < options.drills; number++) {
      JobKind kind = JobKind.inTurn(number);
      progress.accept("drill: " + Figures.label(kind));
      drills.perform(kind, options.store.entitiesInALongJob());
    }
    return drills.trials();
  }

  private void load(Traffic traffic, Saboteur saboteur, Crew crew) {
    var random = new SplittableRandom(options.seed);
    loadBegan = System.nanoTime();
    List<CompletableFuture<Void>> clients =
        IntStream.range(0, options.clients)
            .mapToObj(number -> crew.start(traffic.client(number, random.split())))
            .toList();
    traffic.streamReaders().forEach(crew::start);
    CompletableFuture<Void> backups = crew.start(() -> backUp(traffic, crew));
    List<Fault> plan = Fault.deal(options.kinds(), options.faults, new Random(options.seed));
    List<CompletableFuture<Void>> faults = new ArrayList<>();
    for (Fault fault : plan) {
      int number = faults.size() + 1;
      double due = number / (plan.size() + 1.0);
      waitFor(
          crew,
          () ->
              share(traffic) >= due
                  && faults.stream().filter(open -> !open.isDone()).count() < FAULTS_AT_ONCE);
      if (shareOfTime() >= 1) {
        break;
      }
      progress.accept(
          String.format(
              "%4d s, %7d operations: fault %d, %s",
              elapsed().toSeconds(), traffic.operations(), number, Figures.label(fault)));
      SplittableRandom choices = random.split();
      faults.add(crew.start(() -> saboteur.inflict(fault, number, choices)));
    }
    crew.finish(faults);
    crew.finish(List.of(backups));
    waitFor(crew, () -> share(traffic) >= 1);
    traffic.stop();
    crew.finish(clients);
    figures.add("operations", traffic.operations());
    figures.add("seconds under load", elapsed().toSeconds());
  }

  private void backUp(Traffic traffic, Crew crew) {
    for (int number = 0; number < options.backups; number++) {
      double due = (number + 1.0) / (options.backups + 1);
      waitFor(crew, () -> share(traffic) >= due);
      traffic.backUp(number);
    }
  }

  private void waitFor(Crew crew, BooleanSupplier condition) {
    while (!condition.getAsBoolean() && shareOfTime() < 1) {
      crew.rethrowFailure();
      Waits.sleep(Duration.ofMillis(50));
    }
  }

  /** How much of the run is over, by operations or by time, whichever is further on. */
  private double share(Traffic traffic) {
    return Math.max(traffic.operations() / (double) options.operations, shareOfTime());
  }

  private double shareOfTime() {
    return elapsed().toMillis() / (double) options.duration.toMillis();
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - loadBegan);
  }
}
