package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.question.DatasetSubject;
import dev.tagyard.bench.question.Examination;
import dev.tagyard.bench.question.HttpSubject;
import dev.tagyard.bench.question.Question;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Vitals;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The questions, the memory and the first count on the usual data, and on ten times as much. */
final class TenfoldData {
  private static final int FACTOR = 10;
  private static final int HEAP_MB = 4096;

  private final Run run;
  private final Table table;
  private final Map<String, Double> usual = new HashMap<>();

  private TenfoldData(Run run) {
    this.run = run;
    table = run.report().table("Ten times the data, on " + run.store());
  }

  static void measure(Run run) {
    var part = new TenfoldData(run);
    int taggings = run.rig().data().taggings();
    for (int size : List.of(taggings, FACTOR * taggings)) {
      Corpus corpus = run.rig().ownCorpus(size);
      try {
        part.measure(corpus.whole());
      } finally {
        corpus.site().close();
      }
    }
  }

  private void measure(Corpus corpus) {
    Dataset data = corpus.data();
    put("import, s", data, corpus.importSeconds());
    put("bytes a tagging in the store", data, corpus.bytesPerTagging());
    Map<Question, List<List<String>>> answers = new LinkedHashMap<>();
    for (Question question : Question.all(data, run.settings())) {
      answers.put(question, new Examination(new DatasetSubject(data), question).answers());
    }
    try (Node node = corpus.site().node(HEAP_MB)) {
      Restart.FirstCount first = Restart.FirstCount.of(node, data);
      put("first count of A AND B after a restart, s", data, first.seconds());
      table.put("`overloaded` answers to that count", column(data), first.refusals());
    }
    try (Node node = corpus.site().indexNode(HEAP_MB)) {
      put(
          "index build after a restart, s",
          data,
          Timings.secondsOf(() -> node.buildIndex(TenantRequests.MAIN, Filter.A.query())));
      try (Connection connection = node.connect();
          Vitals vitals = node.vitals()) {
        Questions.examine(run, new HttpSubject(connection), answers, () -> {})
            .forEach((question, timings) -> put(question + ", ms (p50)", data, timings.p50()));
        put("heap in use, MB", data, vitals.liveHeapMb());
      }
    }
  }

  private void put(String row, Dataset data, double figure) {
    table.put(row, column(data), figure);
    Double before = usual.putIfAbsent(row, figure);
    if (before != null) {
      table.put(row, "ratio", figure / before);
    }
  }

  private static String column(Dataset data) {
    return Figures.exact(data.taggings()) + " taggings";
  }
}
