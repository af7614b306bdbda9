package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.TagNames;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Duel;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.question.SqlLines;
import dev.tagyard.bench.report.Figures;
import dev.tagyard.bench.report.Goal;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Postgres;
import dev.tagyard.bench.rig.Site;
import dev.tagyard.bench.rig.Vitals;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Typeahead over a large catalog in a small heap, beside {@code GET E} and {@code pg_trgm}. */
final class TagPicker {
  private static final int TAGS = 200_000;
  private static final int HEAP_MB = 512;
  private static final int TEXTS = 300;
  private static final int ROUNDS = 5;
  private static final int LIMIT = 10;
  private static final int TAGS_PER_ENTITY = 5;
  private static final TenantRequests TENANT = new TenantRequests("picker");

  private TagPicker() {}

  static void measure(Run run) {
    var tags = new TagNames(run.settings().scaled(TAGS));
    List<String> names = tags.names();
    List<String> texts = Stream.generate(tags::typed).limit(run.settings().samples(TEXTS)).toList();
    List<Request> searches =
        texts.stream().map(text -> search(text, tags.matches(text, LIMIT))).toList();
    Table table =
        run.report()
            .table(
                "Typeahead over "
                    + Figures.exact(names.size())
                    + " tags in a "
                    + HEAP_MB
                    + " MB heap");
    try (Site site = run.rig().emptySite();
        Node node = site.indexNode(HEAP_MB);
        Connection connection = node.connect();
        Vitals vitals = node.vitals()) {
      node.importCsv(
          TENANT,
          "entity_type,entity_id,tag",
          IntStream.range(0, names.size())
              .mapToObj(n -> Dataset.TYPE + "," + n / TAGS_PER_ENTITY + "," + names.get(n)));
      site.settling().run();
      double before = vitals.liveHeapMb();
      node.insist(searches.get(0));
      table.put("the index, MB", run.store(), vitals.liveHeapMb() - before);
      var turn = new AtomicInteger();
      var random = new Random(1);
      Duel duel =
          Duel.of(
              ROUNDS * searches.size(),
              () -> connection.call(searches.get(turn.getAndIncrement() % searches.size())),
              () -> connection.call(TENANT.entity(random.nextInt(names.size() / TAGS_PER_ENTITY))));
      table.put("the first " + LIMIT + " matches, ms (p50 / p99)", run.store(), duel.first());
      table.put("`GET E`, ms (p50 / p99)", run.store(), duel.second());
      run.goals()
          .judgeRatio(
              "typeahead over " + Figures.exact(names.size()) + " tags, p99 ms, against `GET E`",
              duel.first().p99(),
              duel.second().p99(),
              Goal.atMost(5));
    }
    table.put(
        "the first " + LIMIT + " matches, ms (p50 / p99)",
        "SQL, `pg_trgm`",
        trigrams(run.rig().postgres(), names, texts));
  }

  private static Request search(String text, List<String> expected) {
    return TENANT
        .get("tags?limit=" + LIMIT + "&search=" + text)
        .checking(reply -> Expect.equal("the matches of " + text, expected, reply.names()));
  }

  /** It ranks by similarity, so its answers are not Tagyard's and are not checked. */
  private static Timings trigrams(Postgres postgres, List<String> names, List<String> texts) {
    try (java.sql.Connection sql = postgres.connect()) {
      postgres.run("CREATE EXTENSION IF NOT EXISTS pg_trgm");
      postgres.run("CREATE TABLE picked (name text)");
      SqlLines.prepare(sql, "INSERT INTO picked SELECT unnest(string_to_array(?, ' '))")
          .ask(String.join(" ", names));
      postgres.run("CREATE INDEX ON picked USING gin (name gin_trgm_ops)");
      postgres.run("VACUUM ANALYZE picked");
      SqlLines query =
          SqlLines.prepare(
              sql,
              "SELECT name FROM picked WHERE ? <% name ORDER BY word_similarity(?, name) DESC, name LIMIT "
                  + LIMIT);
      var timings = new Timings();
      texts.forEach(text -> timings.time(() -> query.ask(text, text)));
      return timings;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
