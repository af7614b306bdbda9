package com.example.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Server;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each example under its framework's BOM, with no version pinned. */
@Timeout(300)
class HostsTest {
  private static final String KEY = "secret-of-crm";

  @ParameterizedTest
  @EnumSource
  void onSqlite(Host host) throws Exception {
    try (var service =
        Service.start(host, List.of(host.noDataSource(), "tagyard.store=sqlite:tags.db"))) {
      assertTagsDeals(service);
      assertStopsCleanly(service);
      assertThat(service.process().directory().resolve("tags.db")).isNotEmptyFile();
    }
  }

  @ParameterizedTest
  @EnumSource
  void onItsDataSourceAndThenOnThatDatabasesUrl(Host host) throws Exception {
    try (Server postgres = PostgresServer.durable()) {
      URI url = URI.create(postgres.url());
      String[] user = url.getUserInfo().split(":", 2);
      String jdbcUrl = "jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath();
      try (var service = Service.start(host, host.dataSource(jdbcUrl, user[0], user[1]))) {
        assertTagsDeals(service);
        if (host != Host.QUARKUS) {
          assertThat(service.get("/actuator/health/tagyard")).isEqualTo("200 {\"status\":\"UP\"}");
          assertThat(service.get("/actuator/metrics/tagyard.commits"))
              .containsPattern("\"value\":[1-9]");
        }
        assertStopsCleanly(service);
      }
      try (var service =
          Service.start(host, List.of(host.noDataSource(), "tagyard.store=" + url))) {
        assertThat(service.get("/deals?q=big-deal")).isEqualTo("200 [\"42\"]");
        assertThat(service.call("PUT", "/deals/8/tags/won", "")).isEqualTo("200 [\"won\"]");
        assertStopsCleanly(service);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void asTheClientOfAServer(Host host) throws Exception {
    try (LocalProcess server = startServer();
        var service =
            Service.start(
                host,
                List.of(
                    host.noDataSource(),
                    "tagyard.remote.url=http://127.0.0.1:" + server.port(),
                    "tagyard.remote.api-key=" + KEY))) {
      assertTagsDeals(service);

      server.stop();
      assertThat(service.get("/deals?q=won")).startsWith("503");
      if (host != Host.QUARKUS) {
        assertThat(service.get("/actuator/health/tagyard")).isEqualTo("503 {\"status\":\"DOWN\"}");
      }
    }
  }

  private static void assertTagsDeals(Service service) throws Exception {
    assertThat(service.call("PUT", "/deals/42", "{\"amount\": 60000, \"stage\": \"quoted\"}"))
        .isEqualTo("200 [\"big-deal\"]");
    assertThat(service.call("PUT", "/deals/7", "{\"amount\": 60000, \"stage\": \"lost\"}"))
        .isEqualTo("200 []");
    assertThat(service.call("PUT", "/deals/7/tags/Hot%20Lead", "")).isEqualTo("200 [\"hot-lead\"]");
    assertThat(service.get("/deals?q=big-deal+OR+hot-lead")).isEqualTo("200 [\"42\",\"7\"]");
    assertThat(service.get("/deals?q=won+AND")).startsWith("400");
  }

  private static void assertStopsCleanly(Service service) throws Exception {
    assertThat(service.stop()).doesNotContain(" WARN ", " ERROR ", "Exception");
  }

  private static LocalProcess startServer() throws Exception {
    LocalProcess server = LocalProcess.reserve("tagyard");
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(KEY.getBytes(UTF_8));
    Files.writeString(
        server.directory().resolve("tagyard.yaml"),
        "{port: %d, auth: {keys: [{name: crm, sha256: '%s', role: admin, tenants: [acme]}]}}"
            .formatted(server.port(), HexFormat.of().formatHex(digest)));
    String launcher = Path.of("../server/bin/tagyard").toAbsolutePath().toString();
    server.start(
        List.of(launcher, "serve", "--config", "tagyard.yaml"), server::acceptsConnections);
    return server;
  }
}
