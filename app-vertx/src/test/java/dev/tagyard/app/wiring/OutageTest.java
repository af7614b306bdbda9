package dev.tagyard.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.contract.engine.TestClock;
import dev.tagyard.contract.server.LocalProcess;
import dev.tagyard.contract.server.PostgresServer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutageTest {
  @Test
  void whilePostgresIsDownCallsGet503AndAfterwardsTheServerRecovers() {
    try (PostgresServer postgres = PostgresServer.durable();
        var server = TestServer.start("store: '" + postgres.url() + "'", realTime())) {
      String password = URI.create(postgres.url()).getUserInfo().split(":", 2)[1];
      Api api = server.newTenant();
      api.apply("doc/1", "before");

      postgres.stop();

      api.get("/health/live").expect(200);
      for (Answer answer :
          List.of(
              api.get("/health/ready"),
              api.get("entities/doc/1"),
              api.get("facets"),
              api.get("tags"),
              api.get("export"),
              api.get("webhooks"),
              api.get("events?wait=PT60S"),
              api.post("entities/doc/1/tags", "{tags: ['during']}"))) {
        assertThat(answer.refused(503, "store-unavailable").body())
            .doesNotContain(password, "postgres", LocalProcess.HOST);
      }
      assertThat(api.get("/metrics").body()).contains("tagyard_store_up 0");

      postgres.restart();

      await().atMost(Duration.ofSeconds(60)).until(() -> api.get("/health/ready").status() == 200);
      assertThat(api.apply("doc/1", "after").texts("/tags", "/name"))
          .containsExactly("after", "before");
    }
  }

  @Test
  void aNodeIsNotReadyWhileItsPostgresIsAStandby() {
    try (PostgresServer postgres = PostgresServer.durable("fsync=off");
        var server = TestServer.start("store: '" + postgres.url() + "'", realTime())) {
      Api api = server.newTenant();
      api.apply("doc/1", "before");

      postgres.restartAsStandby();

      api.get("/health/ready").refused(503, "store-unavailable");
      api.get("entities/doc/1").refused(503, "store-unavailable");

      postgres.promote();

      await().atMost(Duration.ofSeconds(60)).until(() -> api.get("/health/ready").status() == 200);
      assertThat(api.apply("doc/1", "after").texts("/tags", "/name"))
          .containsExactly("after", "before");
    }
  }

  /** The server checks its clock against the store's. */
  private static TestClock realTime() {
    var clock = new TestClock();
    clock.advance(Duration.between(clock.instant(), Instant.now()));
    return clock;
  }
}
