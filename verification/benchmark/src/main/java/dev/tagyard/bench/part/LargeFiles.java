package dev.tagyard.bench.part;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.StoreKind;

/** An import, and a walk over all of it with {@code expand=tags}, in a small heap. */
final class LargeFiles {
  private static final int SMALL = 100_000;
  private static final int LARGE = 1_000_000;

  private LargeFiles() {}

  /** Both sizes are stages of the shared corpus's import, so that no row is imported twice. */
  static void measure(Run run) {
    Corpus corpus = run.rig().corpus();
    try (Node node = corpus.importer()) {
      double small = importAndWalk(run, node, run.settings().scaled(SMALL));
      double large = importAndWalk(run, node, run.settings().scaled(LARGE));
      if (run.rig().kind() == StoreKind.SQLITE) {
        run.goals()
            .judgeRatio(
                "import of "
                    + Figures.exact(run.settings().scaled(LARGE))
                    + " on SQLite, s, against a tenth as many",
                large,
                small,
                Goal.atMost(12));
      }
      // Another importer would have to warm up again.
      corpus.importUpTo(corpus.data().taggings(), node);
    }
  }

  /** Returns the seconds that the import has taken so far. */
  private static double importAndWalk(Run run, Node node, int rows) {
    Corpus corpus = run.rig().corpus();
    Table table =
        run.report()
            .table(
                "Import and walk in a " + run.settings().importHeapMb() + " MB heap, in seconds");
    String column = Figures.exact(rows) + " taggings";
    corpus.importUpTo(rows, node);
    table.put("import, " + run.store(), column, corpus.importSeconds());
    long start = System.nanoTime();
    long walked = walk(node, corpus.data());
    double seconds = Timings.secondsSince(start);
    Expect.equal("taggings walked", (long) rows, walked);
    table.put("walk, " + run.store(), column, seconds);
    return corpus.importSeconds();
  }

  /** Returns how many taggings it met. */
  private static long walk(Node node, Dataset data) {
    long taggings = 0;
    int previous = 0;
    String cursor = null;
    try (Connection connection = node.connect()) {
      do {
        JsonNode page =
            connection
                .call(
                    TenantRequests.MAIN.get(
                        "entities?expand=tags&limit=1000" + TenantRequests.after(cursor)))
                .json();
        for (JsonNode entity : page.get("items")) {
          int id = entity.get("id").asInt();
          Expect.that(
              previous < id && id <= Dataset.id(data.entities() - 1), "the walk is out of order");
          previous = id;
          taggings += entity.get("tags").size();
        }
        cursor = page.get("next").textValue();
      } while (cursor != null);
    }
    return taggings;
  }
}
