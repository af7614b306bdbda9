package dev.tagyard.bench.question;

import dev.tagyard.bench.data.Dataset;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.rig.Postgres;
import dev.tagyard.bench.rig.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** Both SQL schemas, loaded with the data, and their answers and times for every question. */
public final class Peers {
  private static final int INSERTERS = 16;
  private static final int MIN_CYCLES = 2;
  private static final int MAX_CYCLES = 50;
  private static final double SECONDS_PER_QUESTION = 1;

  /** With a prime modulus, these give each insert a new id, in scattered order. */
  private static final long FIRST_NEW_ID = 1_000_000_000;

  private static final long ID_STRIDE = 618_033_989;
  private static final long NEW_IDS = 1_000_000_007;

  /**
   * What the peers made of a question.
   *
   * @param answers after each step of the {@link Churn}, on which both agree
   */
  public record Finding(List<List<String>> answers, Map<SqlSchema, Timings> timings) {
    public double bestP50() {
      return timings.values().stream().mapToDouble(Timings::p50).min().orElseThrow();
    }
  }

  private final Postgres postgres;
  private final Map<Question, Finding> findings = new LinkedHashMap<>();
  private final AtomicLong inserts = new AtomicLong();

  public Peers(Postgres postgres, Dataset data, Settings settings) {
    this.postgres = postgres;
    try (Connection connection = postgres.connect()) {
      load(connection, data);
      for (Question question : Question.all(data, settings)) {
        findings.put(question, examine(connection, question, settings.samples(MAX_CYCLES)));
      }
    } catch (SQLException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  public Map<Question, Finding> findings() {
    return Collections.unmodifiableMap(findings);
  }

  /** Rows a second that 16 connections add to the normalised table, each in its own commit. */
  public double insertRate(Duration time) {
    var connected = new Phaser(INSERTERS);
    return IntStream.range(0, INSERTERS)
        .mapToObj(
            seed ->
                CompletableFuture.supplyAsync(
                    () -> insert(time, new Random(seed), connected),
                    task -> new Thread(task).start()))
        .toList()
        .stream()
        .mapToDouble(CompletableFuture::join)
        .sum();
  }

  private double insert(Duration time, Random random, Phaser connected) {
    try (Connection connection = postgres.connect();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO taggings VALUES (?, ?)")) {
      connected.arriveAndAwaitAdvance();
      long start = System.nanoTime();
      long rows = 0;
      while (System.nanoTime() - start < time.toNanos()) {
        insert.setInt(1, (int) (FIRST_NEW_ID + inserts.getAndIncrement() * ID_STRIDE % NEW_IDS));
        insert.setInt(2, Dataset.randomTag(random));
        rows += insert.executeUpdate();
      }
      return rows / Timings.secondsSince(start);
    } catch (SQLException e) {
      connected.forceTermination();
      throw new IllegalStateException(e);
    }
  }

  private void load(Connection connection, Dataset data) throws SQLException, IOException {
    postgres.run("DROP TABLE IF EXISTS taggings, tagged");
    postgres.run("CREATE TABLE taggings (entity integer NOT NULL, tag integer NOT NULL)");
    var rows = new StringBuilder();
    data.rows()
        .forEach(
            row ->
                rows.append(Dataset.id(row.entity())).append('\t').append(row.tag()).append('\n'));
    connection
        .unwrap(PGConnection.class)
        .getCopyAPI()
        .copyIn("COPY taggings FROM STDIN", new StringReader(rows.toString()));
    Stream.of(SqlSchema.values())
        .flatMap(schema -> schema.indexing().stream())
        .forEach(postgres::run);
    postgres.run("VACUUM ANALYZE taggings, tagged");
    postgres.run("CHECKPOINT");
  }

  private static Finding examine(Connection connection, Question question, int maxCycles) {
    List<List<String>> agreed = null;
    Map<SqlSchema, Timings> timings = new EnumMap<>(SqlSchema.class);
    for (SqlSchema schema : SqlSchema.values()) {
      var examination = new Examination(new SqlSubject(connection, schema), question);
      List<List<String>> answers = examination.answers();
      agreed = agreed == null ? answers : agreed;
      long start = System.nanoTime();
      for (int cycles = 0;
          cycles < MIN_CYCLES
              || (cycles < maxCycles && Timings.secondsSince(start) < SECONDS_PER_QUESTION);
          cycles++) {
        examination.measure(agreed);
      }
      timings.put(schema, examination.timings());
    }
    return new Finding(Objects.requireNonNull(agreed), timings);
  }
}
