package dev.tagyard.bench.rig;

import dev.tagyard.bench.data.Dataset.Row;
import dev.tagyard.bench.load.Connection;
import dev.tagyard.bench.load.Expect;
import dev.tagyard.bench.load.Reply;
import dev.tagyard.bench.load.Request;
import dev.tagyard.bench.load.TenantRequests;
import dev.tagyard.bench.load.Timings;
import dev.tagyard.bench.load.Trickle;
import dev.tagyard.contract.server.LocalProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** {@code tagyard serve} in a process of its own. Running out of memory ends it. */
public final class Node implements AutoCloseable {

  private static final int OVERLOADED = 429;

  private static final Duration PATIENCE = Duration.ofMinutes(20);

  private final LocalProcess process = LocalProcess.reserve("node");

  Node(Path jar, String store, int heapMb, String yaml) {
    Path config = process.directory().resolve("tagyard.yaml");
    try {
      Files.writeString(config, yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process.start(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + heapMb + "m",
            "-XX:+ExitOnOutOfMemoryError",
            "-jar",
            jar.toAbsolutePath().toString(),
            "serve",
            "--config=" + config,
            "--host=" + LocalProcess.HOST,
            "--port=" + port(),
            "--store=" + store),
        process::acceptsConnections);
  }

  public int port() {
    return process.port();
  }

  public Connection connect() {
    return new Connection(port());
  }

  public Reply call(Request request) {
    try (Connection connection = connect()) {
      return connection.call(request);
    }
  }

  public long head(TenantRequests tenant) {
    try (Connection connection = connect()) {
      return tenant.head(connection);
    }
  }

  public Vitals vitals() {
    return new Vitals(process.pid());
  }

  /** Returns the seconds that the import took. */
  public double importRows(TenantRequests tenant, Stream<Row> rows) {
    return importCsv(tenant, Row.HEADER, rows.map(Row::csv));
  }

  /** Returns the seconds that the import took. Every line must make a new tagging. */
  public double importCsv(TenantRequests tenant, String header, Stream<String> lines) {
    try {
      Path file = process.directory().resolve("import.csv");
      long rows = write(file, header, lines);
      HttpRequest upload =
          HttpRequest.newBuilder(
                  URI.create("http://" + LocalProcess.HOST + ":" + port() + tenant.path("import")))
              .header("content-type", "text/csv")
              .timeout(PATIENCE)
              .POST(HttpRequest.BodyPublishers.ofFile(file))
              .build();
      HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
      long start = System.nanoTime();
      HttpResponse<String> response =
          client.sendAsync(upload, HttpResponse.BodyHandlers.ofString()).join();
      double seconds = Timings.secondsSince(start);
      var reply = new Reply(response.statusCode(), response.body());
      Expect.equal("taggings applied in " + reply, rows, reply.json().path("applied").asLong());
      return seconds;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * On a {@link Site#indexNode}, returns once the index is built: facets wait for it, unlike a
   * count.
   */
  public void buildIndex(TenantRequests tenant, String query) {
    insist(tenant.facets(query, 1));
  }

  /** Repeats a call until it is answered. Returns how many times it was {@code overloaded}. */
  public int insist(Request request) {
    long start = System.nanoTime();
    try (Connection connection = connect()) {
      for (int refusals = 0; ; refusals++) {
        Reply reply = connection.attempt(request);
        if (reply.status() != OVERLOADED || Timings.secondsSince(start) > PATIENCE.toSeconds()) {
          request.accept(reply);
          return refusals;
        }
        Trickle.sleep(Duration.ofMillis(100));
      }
    }
  }

  /** Shows the log of a node that has died, since closing deletes it. */
  @Override
  public void close() {
    try (process) {
      if (!process.acceptsConnections()) {
        System.err.println("A node died. Its log:\n" + Files.readString(process.log()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long write(Path file, String header, Stream<String> lines) throws IOException {
    var rows = new AtomicLong();
    try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
      out.println(header);
      lines.forEach(
          line -> {
            out.println(line);
            rows.incrementAndGet();
          });
    }
    return rows.get();
  }
}
