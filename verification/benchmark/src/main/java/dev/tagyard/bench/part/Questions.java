package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.question.EmbeddedSubject;
import dev.tagyard.bench.question.Examination;
import dev.tagyard.bench.question.HttpSubject;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.question.Question;
import dev.tagyard.bench.question.Subject;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Counts, facets and pages, one at a time, beside the SQL peers. */
final class Questions {
  private static final String HEADING = "Questions, in ms (p50 / p99)";
  private static final int WARM_UP_CYCLES = 150;
  private static final int WARM_UP_READS_PER_STEP = 3;
  private static final int CYCLES = 50;

  private Questions() {}

  static void overHttp(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    Map<Question, Peers.Finding> peers = reportPeers(run);
    try (Node node = corpus.site().node();
        Connection connection = node.connect()) {
      node.buildIndex(TenantRequests.MAIN, Filter.A_AND_B.query());
      Map<Question, Timings> ours =
          examine(run, new HttpSubject(connection), "Tagyard on " + run.store());
      if (run.hasGoals()) {
        peers.forEach(
            (question, finding) -> judge(run.report().goals(), question, ours, finding.bestP50()));
      }
    }
  }

  static void embedded(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    reportPeers(run);
    try (var embedded = new Embedded(corpus)) {
      embedded.buildIndex();
      examine(run, new EmbeddedSubject(embedded.tenant()), "Embedded on " + run.store());
      double taggings = corpus.data().taggings();
      Table index = run.report().table("Index memory, in bytes a tagging");
      index.put(
          "as the engine estimates it", run.store(), embedded.estimatedIndexBytes() / taggings);
      double measured = embedded.dropIndex() / taggings;
      index.put("as the heap shows it", run.store(), measured);
      run.report()
          .goals()
          .judge("index memory, ids included, bytes a tagging", measured, Goal.atMost(40));
    }
  }

  private static Map<Question, Peers.Finding> reportPeers(Run run) {
    Map<Question, Peers.Finding> findings = run.peers().get().findings();
    findings.forEach(
        (question, finding) -> {
          finding
              .timings()
              .forEach(
                  (schema, timings) ->
                      run.report()
                          .table(HEADING)
                          .put(question.toString(), schema.label(), timings));
          run.report().chart().put(question.toString(), "The faster SQL", finding.bestP50());
        });
    return findings;
  }

  /** The questions take turns, so that a slow moment on the machine is spread over all of them. */
  private static Map<Question, Timings> examine(Run run, Subject subject, String label) {
    Map<Question, Examination> examinations = new LinkedHashMap<>();
    Map<Question, Peers.Finding> findings = run.peers().get().findings();
    findings
        .keySet()
        .forEach(question -> examinations.put(question, new Examination(subject, question)));
    Function<Question, List<List<String>>> expected =
        question -> Objects.requireNonNull(findings.get(question)).answers();
    for (int cycle = 0; cycle < run.settings().samples(WARM_UP_CYCLES); cycle++) {
      examinations.forEach(
          (question, it) -> it.warmUp(expected.apply(question), WARM_UP_READS_PER_STEP));
    }
    for (int cycle = 0; cycle < run.settings().samples(CYCLES); cycle++) {
      examinations.forEach((question, it) -> it.measure(expected.apply(question)));
    }
    Map<Question, Timings> timings = new HashMap<>();
    examinations.forEach(
        (question, it) -> {
          timings.put(question, it.timings());
          run.report().table(HEADING).put(question.toString(), label, it.timings());
          run.report().chart().put(question.toString(), label, it.timings().p50());
        });
    return timings;
  }

  private static void judge(
      Table goals, Question question, Map<Question, Timings> ours, double peer) {
    ToDoubleFunction<Question> p50 = asked -> Objects.requireNonNull(ours.get(asked)).p50();
    double time = p50.applyAsDouble(question);
    String againstSql = question + ", ms, against SQL";
    Filter filter = question.filter();
    switch (question.kind()) {
      case COUNT -> goals.judgeSpeedUp(againstSql, time, peer, filter == Filter.A_AND_B ? 30 : 100);
      case FACETS -> goals.judgeSpeedUp(againstSql, time, peer, filter == Filter.A ? 50 : 20);
      case FIRST_PAGE -> goals.judgeRatio(againstSql, time, peer, Goal.atMost(3));
      case LATER_PAGE ->
          goals.judgeRatio(
              question + ", ms, against the first",
              time,
              p50.applyAsDouble(Question.firstPage(filter)),
              Goal.atMost(2));
    }
  }
}
