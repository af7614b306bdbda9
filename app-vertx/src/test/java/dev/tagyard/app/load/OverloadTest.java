package dev.tagyard.app.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.domain.TenantId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OverloadTest {
  @AutoClose
  static final TestServer server = TestServer.start("limits: {calls: 8, streams: 4, memoryMiB: 4}");

  private final Api busy = server.newTenant();
  private final Api quiet = server.newTenant();
  private final List<RawConnection> held = new ArrayList<>();

  @AfterEach
  void abandonedCallsGiveTheirShareBack() throws IOException {
    for (RawConnection connection : held) {
      connection.close();
    }
    awaitUsed(server.app().admission().calls(), 0);
    awaitUsed(server.app().admission().streams(), 0);
    await()
        .atMost(Duration.ofSeconds(20))
        .until(() -> quiet.get("/metrics").body().contains("tagyard_memory_bytes 0.0"));
    busy.apply("doc/1", "a");
  }

  @Test
  void aTenantWithItsShareOfCallsIsRefusedAndAnotherIsServed() throws IOException {
    for (int i = 0; i < 4; i++) {
      hold(
          "POST " + busy.uri("batch").getPath(),
          "Content-Type: application/json",
          "Content-Length: 9");
    }
    awaitUsed(server.app().admission().calls(), 4);

    assertThat(busy.get("tags").refused(429, "overloaded", busy.tenant()).header("Retry-After"))
        .isEqualTo("1");
    quiet.apply("doc/1", "a");
    busy.get("/health/ready").expect(200);
    assertThat(busy.get("/metrics").body()).contains("tagyard_calls_limit 8.0");
  }

  @Test
  void streamsAndLongPollsHaveTheirOwnShareAndStopNoOtherCall() throws IOException {
    hold("GET " + busy.uri("events").getPath() + "?limit=1", "Accept: text/event-stream");
    hold("GET " + busy.uri("events").getPath() + "?limit=1&wait=PT60S");
    awaitUsed(server.app().admission().streams(), 2);
    awaitUsed(server.app().admission().calls(), 0);

    busy.get("events?limit=1&wait=PT60S").refused(429, "overloaded", "streams");
    busy.with("Accept", "text/event-stream").get("events?limit=1").refused(429, "overloaded");
    busy.get("events?limit=1").expect(200);
    quiet.get("events?limit=1&wait=PT0.01S").expect(200);
  }

  @Test
  void bodiesCountInTheTenantsMemoryAndAnotherTenantIsServed() throws IOException {
    byte[] large = ("{\"tags\":[\"a\"]}" + " ".repeat(1_000_000)).getBytes(UTF_8);
    busy.send("POST", "entities/doc/1/tags", large).expect(200);

    stallUpload(1_000_000);

    busy.send("POST", "entities/doc/1/tags", large).refused(429, "overloaded", "memory");
    busy.apply("doc/1", "small");
    quiet.apply("doc/1", "a");
  }

  @Test
  void aReplyCountsByWhatItHolds() throws IOException {
    List<String> large = IntStream.range(0, 40).mapToObj(i -> "'doc:" + i + "'").toList();
    List<String> unknown = IntStream.range(0, 1_000).mapToObj(i -> "'a:" + i + "'").toList();
    for (int i = 0; i < large.size(); i++) {
      busy.put("entities/doc/" + i + "/state", "{text: '" + "x".repeat(30_000) + "'}").expect(200);
    }
    busy.post("lookup", "{entities: " + large + "}").expect(200);

    stallUpload(1_500_000);

    busy.post("lookup", "{entities: " + large + "}").refused(429, "overloaded", "memory");
    busy.post("lookup", "{entities: " + unknown + "}").expect(200);
  }

  @Test
  void greedyTenantsLeaveRoomForANewcomer() {
    var shares = new FairShareLimiter(900);
    for (int i = 0; i < 2_000; i++) {
      shares.tryAcquire(TenantId.of("tenant-" + i % 2));
    }

    assertThat(shares.used()).isEqualTo(600);
    assertThat(IntStream.range(0, 150)).allMatch(i -> shares.tryAcquire(TenantId.of("newcomer")));
  }

  @Test
  void aConnectionPastTheLimitIsClosed() throws IOException {
    try (var small = TestServer.start("limits: {connections: 2}");
        var first = new RawConnection(small.url());
        var second = new RawConnection(small.url())) {
      first.begin("GET /health/live").read().expect(200);
      second.begin("GET /health/live").read().expect(200);

      assertThatThrownBy(() -> small.newTenant().get("/health/live"))
          .hasCauseInstanceOf(IOException.class);
      assertThat(first.begin("GET /metrics").read().body())
          .doesNotContain("tagyard_connections_refused_total 0");
    }
  }

  @Test
  void onlyAFewConnectionsMayStallInALongRequestLine() throws IOException {
    for (int i = 0; i < 65; i++) {
      held.add(new RawConnection(server.url()).write("GET /" + "a".repeat(17_000)));
    }

    await()
        .atMost(Duration.ofSeconds(20))
        .until(
            () -> quiet.get("/metrics").body().contains("tagyard_connections_refused_total 1.0"));
    quiet.apply("doc/1", "a");
  }

  private void stallUpload(int bytes) throws IOException {
    hold(
        "POST " + busy.uri("batch").getPath(),
        "Content-Type: application/json",
        "Content-Length: " + (bytes + 1));
    held.get(held.size() - 1).write(" ".repeat(bytes));
    await().atMost(Duration.ofSeconds(20)).until(() -> server.app().bodies().heldBytes() == bytes);
  }

  private void hold(String line, String... headers) throws IOException {
    held.add(new RawConnection(server.url()).begin(line, headers));
  }

  private static void awaitUsed(FairShareLimiter shares, long used) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(20))
        .until(shares::used, now -> now == used);
  }
}
