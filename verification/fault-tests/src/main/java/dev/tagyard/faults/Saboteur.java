package dev.tagyard.faults;

import dev.tagyard.faults.cluster.Cluster;
import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.Waits;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.load.Api;
import dev.tagyard.faults.load.ClockTrial;
import dev.tagyard.faults.load.ImportTrial;
import dev.tagyard.faults.load.JobKind;
import dev.tagyard.faults.load.JobTrial;
import dev.tagyard.faults.load.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Inflicts faults and heals them. Several may overlap, but one node is always left running. */
final class Saboteur {
  /** The most that a clock is set off, which is more than any lease. */
  private static final int SKEW_SECONDS = 25;

  private static final Duration SKEW_LASTS = Duration.ofSeconds(3);
  private static final int LONGEST_HEAD_START_MILLIS = 60;

  private final Options options;
  private final Cluster cluster;
  private final Api api;
  private final Crew crew;
  private final Figures figures;
  private final Semaphore mayBeDown;
  private final BlockingQueue<Node> unharmed;
  private final Queue<Trial> toJudge = new ConcurrentLinkedQueue<>();

  Saboteur(Options options, Cluster cluster, Api api, Crew crew, Figures figures) {
    this.options = options;
    this.cluster = cluster;
    this.api = api;
    this.crew = crew;
    this.figures = figures;
    this.mayBeDown = new Semaphore(options.nodes - 1, true);
    this.unharmed = new ArrayBlockingQueue<>(options.nodes, true, cluster.nodes());
  }

  /**
   * Starts jobs and an import on a node, strikes while they run, and returns once the harm is
   * healed.
   */
  void inflict(Fault fault, int number, SplittableRandom random) {
    List<JobTrial> trials = trialsFor(fault, number);
    crew.forEach(trials, JobTrial::prepare);
    boolean downsANode = fault.downsANode();
    int permits = downsANode ? 1 : 0;
    try {
      if (downsANode) {
        mayBeDown.acquire();
      }
      Node node = unharmed.take();
      crew.forEach(trials, trial -> trial.startOn(node));
      CompletableFuture<Void> imported = crew.start(() -> importOn(node, number));
      Waits.sleep(Duration.ofMillis(random.nextInt(LONGEST_HEAD_START_MILLIS)));
      strike(fault, number, node, random);
      unharmed.add(node);
      mayBeDown.release(permits);
      crew.finish(List.of(imported));
    } catch (InterruptedException e) {
      throw Waits.interrupted(e);
    }
    crew.forEach(trials, JobTrial::followUp);
    toJudge.addAll(trials);
    figures.add("jobs started just before a fault", trials.size());
    figures.add("faults", 1);
    figures.add("faults: " + Figures.label(fault), 1);
  }

  List<Trial> trials() {
    return List.copyOf(toJudge);
  }

  /** A kill meets a job of every kind; other faults meet one kind each, in turn. */
  private List<JobTrial> trialsFor(Fault fault, int number) {
    return Stream.of(JobKind.values())
        .filter(kind -> options.jobSize > 0)
        .filter(kind -> fault == Fault.KILL_NODE || kind == JobKind.inTurn(number))
        .map(kind -> new JobTrial(api, kind, "fault-" + number, options.jobSize))
        .toList();
  }

  private void importOn(Node node, int number) {
    if (options.jobSize > 0) {
      var trial = new ImportTrial(api, "fault-" + number, options.jobSize);
      figures.add("imports sent again", trial.runOn(node) ? 1 : 0);
      figures.add("imports started just before a fault", 1);
      toJudge.add(trial);
    }
  }

  private void strike(Fault fault, int number, Node node, SplittableRandom random) {
    switch (fault) {
      case KILL_NODE -> {
        node.kill();
        node.start();
      }
      case KILL_STORE -> cluster.crashStore();
      case FAIL_OVER -> cluster.failOver();
      case PAUSE_NODE -> node.pause(options.pause);
      case LOSE_STORE_REPLIES ->
          figures.add("replies lost: store to node", node.loseStoreReplies());
      case LOSE_CLIENT_REPLIES ->
          figures.add("replies lost: node to client", node.loseClientReplies());
      case WRONG_YEAR -> {
        var trial = new ClockTrial(api, options.store, "fault-" + number);
        // Ahead is the more harmful, so it comes first.
        boolean ahead = figures.get("faults: " + Figures.label(fault)) % 2 == 0;
        trial.runOn(node, ahead ? ClockTrial.YEAR : ClockTrial.YEAR.negated());
        toJudge.add(trial);
      }
      case SKEW_CLOCK -> {
        node.setClockOff(
            Duration.ofSeconds(
                random.nextInt(1, SKEW_SECONDS + 1) * (random.nextBoolean() ? 1L : -1L)));
        Waits.sleep(SKEW_LASTS);
        node.setClockOff(Duration.ZERO);
      }
    }
  }
}
