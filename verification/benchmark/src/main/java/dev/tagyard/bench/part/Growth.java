package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.question.Question;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Goals;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** All the data against a tenth of it, each in a store of its own with a node of its own. */
final class Growth {
  private static final int SAMPLES = 1_500;

  private Growth() {}

  static void measure(Run run) {
    Corpus tenth = run.rig().tenth().whole();
    Corpus all = run.rig().corpus().whole();
    Goals goals = run.goals();
    goals.judgeRatio(
        "import, s, against a tenth of the data",
        all.importSeconds(),
        tenth.importSeconds(),
        Goal.atMost(12));
    // The large one goes first, so that the small one is not slowed by cold code.
    goals.judgeRatio(
        "index build, s, against a tenth of the data",
        Embedded.buildSeconds(all),
        Embedded.buildSeconds(tenth),
        Goal.atMost(12));
    try (Node large = all.site().indexNode();
        Node small = tenth.site().indexNode();
        Connection toLarge = large.connect();
        Connection toSmall = small.connect()) {
      large.buildIndex(TenantRequests.MAIN, Filter.A.query());
      small.buildIndex(TenantRequests.MAIN, Filter.A.query());
      BiConsumer<String, Function<Corpus, Request>> compare =
          (work, request) -> {
            Duel duel =
                Duel.of(
                    run.settings().samples(SAMPLES),
                    () -> toLarge.call(request.apply(all)),
                    () -> toSmall.call(request.apply(tenth)));
            goals.judgeRatio(
                work + ", ms, against a tenth of the data",
                duel.first().p50(),
                duel.second().p50(),
                Goal.atMost(1.5));
          };
      compare.accept("`GET E`", Corpus::nextRead);
      Request firstPage = TenantRequests.MAIN.page(Filter.A_AND_B.query(), Question.LIMIT, null);
      compare.accept("first page", corpus -> firstPage);
      compare.accept("single apply", Corpus::nextApply);
    }
  }
}
