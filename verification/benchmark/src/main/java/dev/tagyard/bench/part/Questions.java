package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.question.EmbeddedSubject;
import dev.tagyard.bench.question.Examination;
import dev.tagyard.bench.question.Floor;
import dev.tagyard.bench.question.HttpSubject;
import dev.tagyard.bench.question.Peers;
import dev.tagyard.bench.question.Question;
import dev.tagyard.bench.question.Subject;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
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
  private static final int FLOOR_WARM_UP_CALLS = 20_000;

  private Questions() {}

  static void overHttp(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    Map<Question, Peers.Finding> peers = reportPeers(run);
    try (Node node = corpus.site().indexNode()) {
      node.buildIndex(TenantRequests.MAIN, Filter.A.query());
      try (Connection connection = node.connect()) {
        if (run.hasGoals() && !run.released()) {
          besideTheFloor(run, connection, peers);
        } else {
          Map<Question, Timings> ours =
              report(run, new HttpSubject(connection), run.store(), () -> {});
          if (run.hasGoals()) {
            judge(run.goals(), ours, peers);
          }
        }
      }
    }
  }

  private static void besideTheFloor(
      Run run, Connection connection, Map<Question, Peers.Finding> peers) {
    try (var floor = new Floor(connection, run.rig().corpus().site().url())) {
      floor.warmUp(run.settings().samples(FLOOR_WARM_UP_CALLS));
      Map<Question, Timings> ours =
          report(run, new HttpSubject(connection), run.store(), floor::measure);
      Table table = run.report().table(HEADING);
      table.put("the floor: a route that does nothing", run.store(), floor.route());
      table.put("the floor: a read of the head", run.store(), floor.headRead());
      judge(run.goals(), ours, peers);
      ours.forEach(
          (question, timings) -> {
            if (question.isShort()) {
              run.goals()
                  .judgeRatio(
                      question + ", ms, against its floor",
                      timings.p50(),
                      floor.millis(),
                      Goal.atMost(1.5));
            }
          });
    }
  }

  static void embedded(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    reportPeers(run);
    try (var embedded = new Embedded(corpus)) {
      embedded.buildIndex();
      report(run, new EmbeddedSubject(embedded.tenant()), run.store() + ", embedded", () -> {});
      double taggings = corpus.data().taggings();
      Table index = run.report().table("Index memory, in bytes a tagging");
      index.put(
          "as the engine estimates it", run.store(), embedded.estimatedIndexBytes() / taggings);
      double measured = embedded.dropIndex() / taggings;
      index.put("as the heap shows it", run.store(), measured);
      run.goals().judge("index memory, ids included, bytes a tagging", measured, Goal.atMost(40));
      embedded.buildIndex();
      run.goals()
          .note(
              "first question by applied time once the index is built, s",
              Figures.number(embedded.loadTimes()));
      index.put(
          "with applied times, as the engine estimates it",
          run.store(),
          embedded.estimatedIndexBytes() / taggings);
      run.goals()
          .judge(
              "index memory with applied times, bytes a tagging",
              embedded.dropIndex() / taggings,
              Goal.atMost(45));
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

  private static Map<Question, Timings> report(
      Run run, Subject subject, String label, Runnable eachCycle) {
    Map<Question, List<List<String>>> answers = new LinkedHashMap<>();
    run.peers()
        .get()
        .findings()
        .forEach((question, finding) -> answers.put(question, finding.answers()));
    Map<Question, Timings> timings = examine(run, subject, answers, eachCycle);
    timings.forEach(
        (question, it) -> {
          run.report().table(HEADING).put(question.toString(), label, it);
          if (!run.released()) {
            run.report().chart().put(question.toString(), label, it.p50());
          }
        });
    return timings;
  }

  /**
   * The questions take turns, with each other and with {@code eachCycle}, so that a slow moment on
   * the machine is spread over all of them.
   */
  static Map<Question, Timings> examine(
      Run run, Subject subject, Map<Question, List<List<String>>> answers, Runnable eachCycle) {
    Map<Question, Examination> examinations = new LinkedHashMap<>();
    answers
        .keySet()
        .forEach(question -> examinations.put(question, new Examination(subject, question)));
    Function<Question, List<List<String>>> expected =
        question -> Objects.requireNonNull(answers.get(question));
    for (int cycle = 0; cycle < run.settings().samples(WARM_UP_CYCLES); cycle++) {
      examinations.forEach(
          (question, it) -> it.warmUp(expected.apply(question), WARM_UP_READS_PER_STEP));
    }
    for (int cycle = 0; cycle < run.settings().samples(CYCLES); cycle++) {
      examinations.forEach((question, it) -> it.measure(expected.apply(question)));
      eachCycle.run();
    }
    Map<Question, Timings> timings = new LinkedHashMap<>();
    examinations.forEach((question, it) -> timings.put(question, it.timings()));
    return timings;
  }

  private static void judge(
      Goals goals, Map<Question, Timings> ours, Map<Question, Peers.Finding> peers) {
    peers.forEach((question, finding) -> judge(goals, question, ours, finding.bestP50()));
  }

  private static int countSpeedUp(Filter filter) {
    return switch (filter) {
      case A, A_AND_B -> 50;
      case A_OR_B_OR_C -> 130;
      case A_NOT_B -> 70;
    };
  }

  private static void judge(
      Goals goals, Question question, Map<Question, Timings> ours, double peer) {
    ToDoubleFunction<Question> p50 = asked -> Objects.requireNonNull(ours.get(asked)).p50();
    double time = p50.applyAsDouble(question);
    String againstSql = question + ", ms, against SQL";
    Filter filter = question.filter();
    switch (question.kind()) {
      case COUNT -> goals.judgeSpeedUp(againstSql, time, peer, countSpeedUp(filter));
      case FACETS -> goals.judgeSpeedUp(againstSql, time, peer, filter == Filter.A ? 50 : 20);
      case FIRST_PAGE -> goals.noteRatio(againstSql, time, peer);
      case LATER_PAGE ->
          goals.judgeRatio(
              question + ", ms, against the first",
              time,
              p50.applyAsDouble(Question.firstPage(filter)),
              Goal.atMost(2));
    }
  }
}
