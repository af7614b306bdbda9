package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * The first count of a node that has just started, beside the time that its index takes to build.
 */
final class Restart {
  private static final int RESTARTS = 3;

  /**
   * A node's first call.
   *
   * @param seconds until it was answered, with any repeats
   * @param refusals how many times it was {@code overloaded}
   */
  record FirstCount(double seconds, int refusals) {
    static FirstCount of(Node node, Dataset data) {
      long expected = Filter.A_AND_B.matches(data).count();
      Request count =
          TenantRequests.MAIN
              .count(Filter.A_AND_B.query())
              .checking(reply -> Expect.equal("the first count", expected, reply.total()));
      long start = System.nanoTime();
      int refusals = node.insist(count);
      return new FirstCount(Timings.secondsSince(start), refusals);
    }
  }

  private Restart() {}

  static void measure(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    List<FirstCount> counts = new ArrayList<>();
    // An earlier release may wait for a whole build each time.
    while (counts.size() < (run.released() ? 1 : RESTARTS)) {
      try (Node node = corpus.site().node()) {
        counts.add(FirstCount.of(node, corpus.data()));
      }
    }
    double median =
        counts.stream().mapToDouble(FirstCount::seconds).sorted().toArray()[counts.size() / 2];
    String row = "first count of A AND B after a restart, s, against the index's build";
    if (run.released()) {
      // Only this checkout can be embedded, which is how a build is timed.
      run.goals().note(row, Figures.number(median) + " s");
    } else {
      run.goals().judgeRatio(row, median, Embedded.buildSeconds(corpus), Goal.atMost(0.25));
    }
    run.goals()
        .judge(
            "`overloaded` answers to that count",
            counts.stream().mapToInt(FirstCount::refusals).sum(),
            Goal.atMost(0));
  }
}
