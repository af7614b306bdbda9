package dev.tagyard.app.kafka;

import static dev.tagyard.contract.engine.Outcomes.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.cli.Main;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.server.LocalProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers that publish to a real broker. The profile {@code hosts} runs these. */
class KafkaIT {
  @AutoClose static final Broker broker = new Broker();

  private final TestClock clock = new TestClock();
  private final Path folder;
  private final String topic;

  KafkaIT(@TempDir Path folder) {
    this.folder = folder;
    this.topic = broker.createTopic("events-" + folder.getFileName());
    clock.set(Instant.now());
  }

  @Test
  void publishesEachTenantsEventsAsCloudEventsOnceItsLoginIsRight() {
    try (TestServer before = TestServer.start(store(), clock)) {
      before.tenant("acme").apply("deal/" + Api.escape("ø 1"), "hot");
    }
    try (TestServer refused = TestServer.start(store() + login("wrong"), clock)) {
      awaitMetric(refused, "failures_total", failures -> failures > 0);
      assertThat(broker.read(topic)).isEmpty();
    }

    try (TestServer server = TestServer.start(store() + login(Broker.PASSWORD), clock)) {
      server.tenant("globex").apply("deal/2", "hot");
      awaitMetric(server, "published_total", published -> published >= 4);

      List<ConsumerRecord<String, String>> records = broker.read(topic);
      assertThat(records)
          .extracting(ConsumerRecord::key)
          .contains("acme/deal:ø 1", "globex/deal:2");
      assertThat(records)
          .extracting(
              record -> new String(record.headers().lastHeader("content-type").value(), UTF_8))
          .containsOnly("application/cloudevents+json; charset=UTF-8");
      for (String tenant : List.of("acme", "globex")) {
        assertThat(records.stream().map(record -> Api.json(record.value())))
            .containsAll(server.tenant(tenant).get("events").json().required("items"));
      }
    }
  }

  @Test
  void aRecordThatIsTooLargeHoldsBackItsEntityAndNoOtherTenantUntilTheLimitIsRaised() {
    broker.limitRecords(topic, 2_000);
    try (TestServer server = TestServer.start(store() + kafka(), clock)) {
      Api acme = server.tenant("acme");
      acme.post(
              "entities/deal/1/tags",
              "{tags: ['a'], metadata: {note: '" + "x".repeat(3_000) + "'}}")
          .expect(200);
      acme.apply("deal/1", "b");
      server.tenant("globex").apply("deal/1", "a");

      awaitMetric(server, "failures_total", failures -> failures >= 2);
      awaitMetric(server, "lag_events", events -> events == 3);
      assertThat(broker.read(topic))
          .extracting(ConsumerRecord::key)
          .contains("globex/deal:1")
          .doesNotContain("acme/deal:1");

      broker.limitRecords(topic, 100_000);
      awaitMetric(server, "lag_events", events -> events == 0);
      assertWholeAndInOrder(acme);
    }
  }

  @Test
  void anErasureRedactsOnlyOnceKafkaHasItsRemovalsUnderTheRealId() {
    String job;
    try (TestServer refused = TestServer.start(store() + login("wrong"), clock)) {
      Api acme = refused.tenant("acme");
      acme.apply("customer/ann", "vip");
      awaitMetric(refused, "failures_total", failures -> failures > 0);
      job = acme.delete("entities/customer/ann?erase=true").expect(202).header("Location");

      awaitMetric(refused, "lag_events", events -> events == 4);
      awaitMetric(refused, "failures_total", failures -> failures > 3);
      acme.get(job).has("{status: 'running'}");
    }

    try (TestServer server = TestServer.start(store() + kafka(), clock)) {
      Api acme = server.tenant("acme");
      await(() -> acme.get(job).text("/status"), "done"::equals);

      assertThat(acme.get("events").body()).doesNotContain("customer:ann");
      assertThat(broker.read(topic))
          .filteredOn(record -> record.key().equals("acme/customer:ann"))
          .extracting(record -> Api.json(record.value()).required("type").asText())
          .containsSubsequence("tagging.applied", "tagging.removed", "entity.deleted");
    }
  }

  @Test
  void losesNothingWhenTheBrokerIsKilledDuringAnImport() {
    try (TestServer server = TestServer.start(store() + kafka(), clock)) {
      Api acme = server.tenant("acme");
      var importing = CompletableFuture.runAsync(() -> importRows(acme, 0, 10_000));
      awaitMetric(server, "published_total", published -> published > 0);
      broker.kill();
      try {
        importing.join();
        importRows(acme, 10_000, 10_100);
        awaitMetric(server, "failures_total", failures -> failures > 0);
        awaitMetric(server, "lag_events", events -> events >= 100);
        awaitMetric(server, "lag_seconds", seconds -> seconds > 1);
      } finally {
        broker.restart();
      }

      awaitMetric(server, "lag_events", events -> events == 0);
      assertWholeAndInOrder(acme);
    }
  }

  @Test
  void anotherNodeFinishesWhatAKilledOneWasPublishingFromAnImportWithNoKafka() throws IOException {
    Path settings = Files.writeString(folder.resolve("tagyard.yaml"), store() + kafka());
    try (var doomed = LocalProcess.reserve("tagyard");
        TestServer importer = TestServer.start(store(), clock)) {
      String port = Integer.toString(doomed.port());
      doomed.start(
          Broker.java(
              Main.class.getName(), "serve", "--config", settings.toString(), "--port", port),
          doomed::acceptsConnections);
      Api acme = importer.tenant("acme");
      var importing = CompletableFuture.runAsync(() -> importRows(acme, 0, 20_000));
      var metrics = new Api(URI.create("http://127.0.0.1:" + port), "acme", Map.of());
      eventually(() -> completedFuture(metric(metrics, "published_total")), count -> count > 0);
      doomed.kill();
      importing.join();
      importRows(acme, 20_000, 20_100);
    }

    clock.set(Instant.now().plusSeconds(20));
    try (TestServer survivor = TestServer.start(store() + kafka(), clock)) {
      awaitMetric(survivor, "published_total", published -> published >= 100);
      awaitMetric(survivor, "lag_events", events -> events == 0);
      assertWholeAndInOrder(survivor.tenant("acme"));
    }
  }

  /** Every event has arrived, and the first arrivals under each key are in order. */
  private void assertWholeAndInOrder(Api tenant) {
    long head = Long.parseLong(tenant.get("events?after=head").text("/head").split("-", -1)[0]);
    Map<String, List<Long>> byKey =
        broker.read(topic).stream()
            .filter(record -> record.key().startsWith(tenant.tenant() + "/"))
            .collect(groupingBy(ConsumerRecord::key, mapping(KafkaIT::sequenceOf, toList())));

    assertThat(byKey.values().stream().flatMap(List::stream).distinct().sorted().toList())
        .isEqualTo(LongStream.rangeClosed(1, head).boxed().toList());
    assertThat(byKey.values())
        .allSatisfy(arrivals -> assertThat(arrivals.stream().distinct().toList()).isSorted());
  }

  private static long sequenceOf(ConsumerRecord<String, String> record) {
    JsonNode event = Api.json(record.value());
    return Long.parseLong(event.required("sequence").asText());
  }

  /** Five tags for each entity. */
  private static void importRows(Api tenant, int from, int to) {
    String rows =
        IntStream.range(from, to)
            .mapToObj(row -> "deal," + row / 5 + ",tag-" + row % 5 + "\n")
            .collect(joining("", "entity_type,entity_id,tag\n", ""));
    tenant
        .with("Content-Type", "text/csv")
        .send("POST", "import", rows.getBytes(UTF_8))
        .expect(200);
  }

  private void awaitMetric(TestServer server, String name, DoublePredicate wanted) {
    await(() -> metric(server.tenant("acme"), name), wanted::test);
  }

  /** Moves the clock on, since retries and sweeps wait for it. */
  private <T> void await(Supplier<T> value, Predicate<T> wanted) {
    eventually(
        () -> {
          clock.advance(Duration.ofMillis(300));
          return completedFuture(value.get());
        },
        wanted);
  }

  private static double metric(Api server, String name) {
    String prefix = "tagyard_kafka_" + name + " ";
    return server
        .get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(prefix))
        .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
        .findFirst()
        .orElseThrow();
  }

  private String store() {
    return "store: 'sqlite:" + folder.resolve("tags.db") + "'\n";
  }

  private String kafka() {
    return "kafka: {servers: ['%s'], topic: %s}\n".formatted(broker.address(), topic);
  }

  private String login(String password) {
    return """
        kafka:
          servers: ['%s']
          topic: %s
          properties:
            security.protocol: SASL_PLAINTEXT
            sasl.mechanism: PLAIN
            sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required username="%s" password="%s";
        """
        .formatted(broker.loginAddress(), topic, Broker.USER, password);
  }
}
