package dev.tagyard.app.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.access.ApiKeys;
import dev.tagyard.app.config.LogSettings;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorTest {
  private static final String KEY = "secret-of-crm";

  @AutoClose
  static final TestServer server =
      TestServer.start(
          """
          log: {requests: true}
          webhooks: {allowHosts: [127.0.0.1]}
          auth: {keys: [{name: crm, sha256: '%s', role: admin, tenants: ['*']}]}
          """
              .formatted(ApiKeys.digest(KEY)));

  private final Api api = server.newTenant().with("Authorization", "Bearer " + KEY);
  private final StringWriter log = new StringWriter();

  @Test
  void metricsGoByRouteTemplateAndHoldNothingThatCallersChose() {
    api.apply("doc/chosen-id", "chosen-tag");
    api.get("/chosen-path").expect(404);
    api.send("CHOSEN", "tags", new byte[0]).expect(405);

    awaitMetric(
        "tagyard_http_requests_seconds_count{method=\"none\",route=\"none\",status=\"405\"} 1");
    assertThat(api.get("/metrics").body())
        .contains(
            "method=\"POST\",route=\"/v1/tenants/{tenant}/entities/{type}/{id}/tags\",status=\"200\"",
            "tagyard_store_up 1")
        .containsPattern("tagyard_commits_total [1-9]")
        .doesNotContainIgnoringCase("chosen")
        .doesNotContain(api.tenant(), KEY, "crm");
  }

  @Test
  void aFailingWebhookShowsAsLag() {
    Answer webhook =
        api.post("webhooks", "{url: '" + server.url() + "/nothing', types: ['tag.created']}")
            .expect(201);
    api.apply("doc/1", "a");
    awaitMetric("tagyard_webhook_attempts_total{outcome=\"failed\"} 1");

    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () -> {
              server.clock().advance(Duration.ofSeconds(20));
              assertThat(api.get("/metrics").body())
                  .containsPattern("tagyard_webhook_lag_seconds_max [1-9]");
            });
    api.delete(webhook.header("Location")).expect(204);
  }

  @Test
  void theAlertRulesAndTheManualNameOnlyMetricsThatExist() throws IOException {
    api.get("tags").expect(200);
    String metrics = api.get("/metrics").body();

    for (String file : List.of("../deploy/alerts.yaml", "../docs/operations.md")) {
      assertThat(
              Pattern.compile("\\b(tagyard|jvm)_[a-z_]+")
                  .matcher(Files.readString(Path.of(file)))
                  .results())
          .isNotEmpty()
          .allSatisfy(name -> assertThat(metrics).contains(name.group()));
    }
  }

  @Test
  void aRequestIsLoggedWithItsIdAndNoSecret() {
    String id;
    try (AsyncLogHandler unused = logAs(LogSettings.Format.JSON)) {
      api.with("X-Request-Id", "from-proxy").apply("doc/1", "a");
      id =
          api.with("X-Request-Id", "not plain")
              .with("Authorization", "Bearer hunter2")
              .get("tags?key=hunter2")
              .expect(401)
              .header("X-Request-Id");
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> log.toString().contains(id) && log.toString().contains("from-proxy"));
    }

    assertThat(id).matches("[0-9a-f]{16}");
    assertThat(log.toString()).doesNotContain(KEY, "hunter2");
    assertThat(
            log.toString()
                .lines()
                .map(Api::json)
                .filter(line -> line.path("requestId").asText().equals("from-proxy")))
        .singleElement()
        .satisfies(
            line -> {
              assertThat(line.get("status").intValue()).isEqualTo(200);
              assertThat(line.get("caller").asText()).isEqualTo("crm");
              assertThat(line.get("tenant").asText()).isEqualTo(api.tenant());
            });
  }

  @ParameterizedTest
  @CsvSource({
    "00-TRACE-00f067aa0ba902b7-01, true",
    "01-TRACE-00f067aa0ba902b7-00-more, true",
    "00-TRACE-00f067aa0ba902b7-01-more, false",
    "ff-TRACE-00f067aa0ba902b7-01, false",
    "00-TRACE-0000000000000000-01, false",
    "00-00000000000000000000000000000000-00f067aa0ba902b7-01, false",
    "TRACE, false"
  })
  void theLogCarriesTheIdOfAValidTraceparent(String header, boolean valid) {
    String trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    try (AsyncLogHandler unused = logAs(LogSettings.Format.TEXT)) {
      Answer answer = api.with("traceparent", header.replace("TRACE", trace)).get("tags");
      String id = answer.expect(200).header("X-Request-Id");
      await()
          .pollInterval(Duration.ofMillis(10))
          .atMost(Duration.ofSeconds(60))
          .until(() -> log.toString().contains(id));

      assertThat(log.toString()).contains(id + (valid ? " traceId=" + trace : "") + " method=");
    }
  }

  @ParameterizedTest
  @EnumSource(LogSettings.Format.class)
  void textCannotForgeALineOrShowAPassword(LogSettings.Format format) {
    try (AsyncLogHandler unused = logAs(format)) {
      System.getLogger("dev.tagyard.test")
          .log(Level.ERROR, "one\nFORGED", new IOException("redis://ann:hunter2@db\nFORGED"));
      System.getLogger("io.library").log(Level.DEBUG, "hunter2");
    }

    assertThat(log.toString())
        .contains("ERROR", "redis://ann:***@db")
        .doesNotContain("hunter2", "\nFORGED");
  }

  private AsyncLogHandler logAs(LogSettings.Format format) {
    return AsyncLogHandler.install(
        new LogSettings(format, LogSettings.Threshold.DEBUG, true), new PrintWriter(log));
  }

  private void awaitMetric(String text) {
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(() -> assertThat(api.get("/metrics").body()).contains(text));
  }
}
