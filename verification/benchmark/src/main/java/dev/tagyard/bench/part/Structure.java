package dev.tagyard.bench.part;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.data.Filter;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.question.SqlLines;
import dev.tagyard.bench.question.StructureQuestion;
import dev.tagyard.bench.report.Table;
import dev.tagyard.bench.rig.Corpus;
import dev.tagyard.bench.rig.Node;
import dev.tagyard.bench.rig.Postgres;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Hierarchies, wildcards and orders beside SQL, on the shared corpus with its tags under 20 roots.
 */
final class Structure {
  private static final String HEADING = "Structure, in ms (p50 / p99)";
  private static final TenantRequests TENANT = TenantRequests.MAIN;
  private static final int WARM_UP_TURNS = 600;
  private static final int TURNS = 200;
  private static final double SECONDS_PER_SQL = 1.5;

  /**
   * Comes and goes between reads. It has A, B, and a tag that is under the first root and fits the
   * wildcard.
   */
  private static final int ENTITY = Dataset.id(-1);

  private static final List<Integer> TAGS = List.of(0, 1, 1_009);

  private Structure() {}

  static void measure(Run run) {
    Corpus corpus = run.rig().corpus().whole();
    Postgres postgres = run.rig().postgres();
    String url = corpus.site().url();
    StructureQuestion.tables(url.substring(url.lastIndexOf('=') + 1)).forEach(postgres::run);
    String since =
        postgres.run(
            "SELECT to_char(percentile_disc(0.9) WITHIN GROUP (ORDER BY applied) AT TIME ZONE 'UTC', 'YYYY-MM-DD\"T\"HH24:MI:SS.MSZ') FROM timed");
    try (Node node = corpus.site().indexNode();
        Connection connection = node.connect();
        java.sql.Connection sql = postgres.connect()) {
      connection.call(write(0));
      connection.call(write(1));
      plantRoots(connection, corpus.data());
      node.buildIndex(TENANT, Filter.A.query());
      for (StructureQuestion question : StructureQuestion.all(since)) {
        compare(run, question, connection, sql);
      }
      removeRoots(connection);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void compare(
      Run run, StructureQuestion question, Connection connection, java.sql.Connection sql) {
    List<SqlLines> writes =
        Stream.of(
                "INSERT INTO timed SELECT " + ENTITY + ", unnest(ARRAY" + TAGS + "), now()",
                "DELETE FROM timed WHERE entity = " + ENTITY)
            .map(text -> SqlLines.prepare(sql, text))
            .toList();
    Map<Integer, List<String>> answers = new HashMap<>();
    Table table = run.report().table(HEADING);
    double best = Double.MAX_VALUE;
    for (Map.Entry<String, String> form : new TreeMap<>(question.sql()).entrySet()) {
      SqlLines query = SqlLines.prepare(sql, form.getValue());
      time(question, turn -> turn < 2, state -> writes.get(state).ask(), query::ask, answers);
      long start = System.nanoTime();
      Timings timings =
          time(
              question,
              turn -> turn < 4 || (turn < TURNS && Timings.secondsSince(start) < SECONDS_PER_SQL),
              state -> writes.get(state).ask(),
              query::ask,
              answers);
      table.put(question.name(), "SQL, " + form.getKey(), timings);
      best = Math.min(best, timings.p50());
    }
    Expect.that(
        !Objects.equals(answers.get(0), answers.get(1)),
        "a write did not change the " + question.name());
    Request request = TENANT.get(question.target());
    Supplier<List<String>> ask = () -> question.linesOf(connection.call(request).json());
    IntConsumer write = state -> connection.call(write(state));
    time(question, turn -> turn < run.settings().samples(WARM_UP_TURNS), write, ask, answers);
    Timings ours =
        time(question, turn -> turn < run.settings().samples(TURNS), write, ask, answers);
    table.put(question.name(), run.store(), ours);
    run.goals()
        .judgeSpeedUp(question.name() + ", ms, against SQL", ours.p50(), best, question.speedUp());
  }

  /**
   * Times a read after each write, and ends with the data as it was. The first answer in each state
   * is the one expected.
   */
  private static Timings time(
      StructureQuestion question,
      IntPredicate goesOn,
      IntConsumer write,
      Supplier<List<String>> ask,
      Map<Integer, List<String>> answers) {
    var timings = new Timings();
    for (int turn = 0; turn % 2 == 1 || goesOn.test(turn); turn++) {
      write.accept(turn % 2);
      long start = System.nanoTime();
      List<String> answer = ask.get();
      timings.add(System.nanoTime() - start);
      Expect.equal(question.name(), answers.computeIfAbsent(turn % 2, state -> answer), answer);
    }
    return timings;
  }

  private static Request write(int state) {
    return state == 0
        ? TENANT.apply(ENTITY, TAGS.stream().map(Dataset::name).toList(), "churn")
        : TENANT.forget(ENTITY);
  }

  private static void plantRoots(Connection connection, Dataset data) {
    for (int root = 0; root < StructureQuestion.ROOTS; root++) {
      connection.call(
          Request.of(
              "POST",
              TENANT.path("tags"),
              "{\"name\":\"" + StructureQuestion.rootName(root) + "\"}"));
    }
    Stream.concat(TAGS.stream(), data.rows().map(Dataset.Row::tag))
        .distinct()
        .forEach(
            tag ->
                connection.call(
                    Request.of(
                        "PATCH",
                        TENANT.path("tags/" + Dataset.name(tag)),
                        "{\"parent\":\"" + StructureQuestion.rootOf(tag) + "\"}")));
  }

  /** The later parts are about a tenant with no hierarchy. */
  private static void removeRoots(Connection connection) {
    for (int root = 0; root < StructureQuestion.ROOTS; root++) {
      connection.call(
          Request.of("DELETE", TENANT.path("tags/" + StructureQuestion.rootName(root)), ""));
    }
    org.awaitility.Awaitility.await()
        .atMost(Duration.ofMinutes(5))
        .until(
            () -> connection.call(TENANT.get("jobs?status=running")).json().get("items").isEmpty());
  }
}
