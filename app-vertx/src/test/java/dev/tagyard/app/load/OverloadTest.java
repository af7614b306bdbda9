package dev.tagyard.app.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OverloadTest {
  @AutoClose static final TestServer server = TestServer.start("limits: {calls: 8, streams: 4}");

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
  void aLargeCallCountsAsSeveralButAnIdleNodeTakesIt() throws IOException {
    String large = "{\"tags\":[\"a\"]}" + " ".repeat(Admission.CALL_BYTES * 10);
    busy.send("POST", "entities/doc/1/tags", large.getBytes(UTF_8)).expect(200);
    awaitUsed(server.app().admission().calls(), 0);

    hold(
        "POST " + busy.uri("batch").getPath(),
        "Content-Type: application/json",
        "Content-Length: 9");
    awaitUsed(server.app().admission().calls(), 1);

    busy.send("POST", "entities/doc/1/tags", large.getBytes(UTF_8)).refused(429, "overloaded");
  }

  @Test
  void aLargeReplyWaitsForRoom() throws IOException {
    hold(
        "POST " + busy.uri("batch").getPath(),
        "Content-Type: application/json",
        "Content-Length: 9");
    awaitUsed(server.app().admission().calls(), 1);

    busy.post("lookup", "{entities: ['a:1', 'a:2', 'a:3', 'a:4']}").refused(429, "overloaded");
    awaitUsed(server.app().admission().calls(), 1);
    busy.post("lookup", "{entities: ['a:1']}").expect(200);
  }

  @Test
  void greedyTenantsLeaveRoomForANewcomer() {
    var shares = new Shares(900);
    for (int i = 0; i < 2_000; i++) {
      shares.tryTake("tenant-" + i % 2, 1);
    }

    assertThat(shares.used()).isEqualTo(600);
    assertThat(shares.tryTake("newcomer", 150)).isTrue();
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

  private void hold(String line, String... headers) throws IOException {
    held.add(new RawConnection(server.url()).begin(line, headers));
  }

  private static void awaitUsed(Shares shares, long used) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(20))
        .until(shares::used, now -> now == used);
  }
}
