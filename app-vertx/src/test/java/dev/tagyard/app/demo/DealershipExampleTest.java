package dev.tagyard.app.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the files of examples/dealership as its README does, but moves the server's clock. */
class DealershipExampleTest {
  private static final Path EXAMPLE = Path.of("../examples/dealership");

  @TempDir Path folder;

  @Test
  @Timeout(400)
  void leadsCoolAndAQuoteGoesStaleAndTheReceiverHearsOfIt() throws Exception {
    try (var server = TestServer.start(Files.readString(EXAMPLE.resolve("tagyard.yaml")))) {
      Process receiver =
          start(
              "Receiver.java",
              server,
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:TieredStopAtLevel=1",
              "-cp",
              System.getProperty("java.class.path"));
      try {
        awaitPrinted("listening at ");
        int status = start("open.sh", server, "sh").waitFor();
        assertThat(status).as(printedBy("open.sh")).isZero();

        passTheWeeks(server);
        assertThat(postForgedEvent()).isEqualTo(401);
        assertThat(printedBy("Receiver.java"))
            .doesNotContain("forged", "deal:d2 gained stale-quote");
      } finally {
        receiver.destroyForcibly().waitFor();
      }
    }
  }

  private void passTheWeeks(TestServer server) {
    Api north = server.tenant("north");
    awaitPrinted(
        "customer:c1 gained hot-lead",
        "customer:c1 lost budget:20000",
        "customer:c1 gained call-now",
        "deal:d2 gained big-deal",
        "vehicle:v2 lost in-stock");
    assertThat(north.find("q=car%20AND%20in-stock")).containsExactly("vehicle:v1");

    server.clock().advance(Duration.ofDays(7));
    awaitPrinted("customer:c1 lost hot-lead", "customer:c1 gained warm-lead");
    assertThat(north.find("q=stale-quote")).isEmpty();

    server.clock().advance(Duration.ofDays(7));
    awaitPrinted("deal:d1 gained stale-quote");
    assertThat(north.find("q=cold-lead")).isEmpty();

    server.clock().advance(Duration.ofDays(23));
    awaitPrinted("customer:c1 lost warm-lead", "customer:c1 gained cold-lead");
  }

  private int postForgedEvent() throws IOException, InterruptedException {
    String url = printedBy("Receiver.java").replaceFirst("(?s).*listening at (\\S+).*", "$1");
    HttpRequest forged =
        HttpRequest.newBuilder(URI.create(url))
            .header("webhook-id", "evt_1")
            .header("webhook-timestamp", Long.toString(Instant.now().getEpochSecond()))
            .header("webhook-signature", "v1,AAAA")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "{\"subject\":\"forged\",\"data\":{\"effect\":\"lost\"}}"))
            .build();
    return HttpClient.newHttpClient()
        .send(forged, HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  private Process start(String file, TestServer server, String... runner) throws IOException {
    List<String> command = new ArrayList<>(List.of(runner));
    command.add(EXAMPLE.resolve(file).toString());
    command.add("http://" + server.url().getAuthority());
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(file).toFile())
        .start();
  }

  private void awaitPrinted(String... lines) {
    await()
        .atMost(Duration.ofMinutes(2))
        .untilAsserted(() -> assertThat(printedBy("Receiver.java")).containsSubsequence(lines));
  }

  private String printedBy(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }
}
