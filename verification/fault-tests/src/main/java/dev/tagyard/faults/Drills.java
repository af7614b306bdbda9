package dev.tagyard.faults;

import dev.tagyard.faults.cluster.Node;
import dev.tagyard.faults.cluster.StoreKind;
import dev.tagyard.faults.history.Figures;
import dev.tagyard.faults.load.Api;
import dev.tagyard.faults.load.ClockTrial;
import dev.tagyard.faults.load.DeliveryTrial;
import dev.tagyard.faults.load.JobKind;
import dev.tagyard.faults.load.JobTrial;
import dev.tagyard.faults.load.Receiver;
import dev.tagyard.faults.load.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Kills a node that is certainly in the middle of a job and of a delivery. Under load any node may
 * have taken the work, so in a drill only one runs.
 */
final class Drills {
  /**
   * With its clock this far behind, a node finds no work due, and shows a job as it was left. Past
   * a minute it would refuse writes.
   */
  private static final Duration BEHIND = Duration.ofSeconds(-50);

  private static final int ATTEMPTS = 6;

  private final List<Node> nodes;
  private final Api api;
  private final Receiver receiver;
  private final Figures figures;
  private final List<Trial> trials = new ArrayList<>();
  private int kills;

  /** The first node must be running, and no other. */
  Drills(List<Node> nodes, Api api, Receiver receiver, Figures figures) {
    this.nodes = nodes;
    this.api = api;
    this.receiver = receiver;
    this.figures = figures;
  }

  /**
   * For a store with no clock, whose nodes all share their host's. It trims every log, so it comes
   * first.
   */
  void wrongYear(StoreKind store) {
    var trial = new ClockTrial(api, store, "drill");
    trial.runOn(nodes.get(0), ClockTrial.YEAR);
    trials.add(trial);
    figures.add("drills: a clock a year ahead", 1);
  }

  /** A job that outruns the kill is tried again at twice the size. */
  void perform(JobKind kind, int size) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (killsMidway(kind, size << attempt)) {
        figures.add("drills: killed during " + Figures.label(kind), 1);
        return;
      }
    }
    throw new IllegalStateException("no kill came in the middle of " + Figures.label(kind));
  }

  List<Trial> trials() {
    return List.copyOf(trials);
  }

  private boolean killsMidway(JobKind kind, int size) {
    Node victim = nodes.get(kills % nodes.size());
    kills++;
    Node heir = nodes.get(kills % nodes.size());
    var job = new JobTrial(api, kind, "drill-" + kills, size);
    var delivery = new DeliveryTrial(api, receiver, "drill-" + kills);
    trials.addAll(List.of(job, delivery));

    job.prepare();
    delivery.interruptWith(
        () -> {
          job.startOn(victim);
          job.awaitFirstStep();
          victim.kill();
        });
    figures.add("drills: killed during a delivery", 1);

    heir.setClockOff(BEHIND);
    heir.start();
    boolean midway = job.isMidway();
    job.followUp();
    heir.setClockOff(Duration.ZERO);
    return midway;
  }
}
