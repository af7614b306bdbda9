package dev.tagyard.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.contract.engine.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduleTest {
  private final TestClock clock = new TestClock();

  @Test
  void readsFollowTheClockThroughAStartAndAnEnd() {
    try (var server = TestServer.start("", clock)) {
      Api api = server.newTenant();
      api.post(
              "entities/deal/1/tags",
              "{tags: ['sale'], startsAt: '2030-01-02', endsAt: '2030-01-03T02:00:00+02:00'}")
          .has("{tags: []}");
      api.post("entities/deal/2/tags", "{tags: ['sale'], activeFor: 'P2D', onEnd: 'keep'}")
          .expect(200);
      assertThat(api.get("taggings?by=end&to=2030-02-01").each("/status"))
          .containsExactly("pending", "active");
      assertThat(api.get("taggings?by=start&from=2030-01-02").each("/entity/id"))
          .containsExactly("1");

      clock.advance(Duration.ofDays(1));
      assertThat(api.find("q=sale")).containsExactly("deal:1", "deal:2");

      clock.advance(Duration.ofDays(1));
      assertThat(api.find("q=sale")).isEmpty();
      api.get("tags/sale").has("{entities: 0, taggings: 0}");
      assertThat(api.get("taggings?tag=sale&status=ended&status=active").each("/entity/id"))
          .containsExactly("2");
      api.post("entities/deal/1/tags", "{tags: ['sale'], endsAt: '2030-01-01'}")
          .refused(422, "invalid-schedule");
    }
  }

  @Test
  void aMonthCountsInTheOffsetOfItsStart() {
    try (var server = TestServer.start("", clock)) {
      Api api = server.newTenant();
      api.post(
              "entities/deal/1/tags",
              "{tags: ['a'], startsAt: '2031-03-01T00:00:00+01:00', activeFor: 'P1M'}")
          .expect(200);

      assertThat(api.get("taggings?entity=deal:1").each("/endsAt"))
          .containsExactly("2031-03-31T23:00:00Z");
    }
  }

  @Test
  void aTagLendsItsDelaysAndABareRepeatExtendsNothing() {
    try (var server = TestServer.start("", clock)) {
      Api api = server.newTenant();
      api.post("tags", "{name: 'call-back', activateAfter: 'PT1H', activeFor: 'P1M'}").expect(201);
      String first = api.apply("deal/1", "call-back").header("ETag");
      clock.advance(Duration.ofMinutes(5));

      assertThat(api.apply("deal/1", "call-back").header("ETag")).isEqualTo(first);
      Answer taggings = api.get("taggings?entity=deal:1");
      assertThat(taggings.each("/startsAt")).containsExactly("2030-01-01T01:00:00Z");
      assertThat(taggings.each("/endsAt")).containsExactly("2030-02-01T01:00:00Z");
    }
  }

  @Test
  void anEndThatPassesWhileTheServerIsDownHasOneEventDatedAtTheEnd(@TempDir Path folder) {
    String store = "store: sqlite:" + folder.resolve("tags.db");
    try (var server = TestServer.start(store, clock)) {
      server
          .tenant("acme")
          .post("entities/deal/1/tags", "{tags: ['sale'], activeFor: 'PT1H'}")
          .expect(200);
    }
    clock.advance(Duration.ofDays(3));

    try (var server = TestServer.start(store, clock)) {
      Api api = server.tenant("acme");
      assertThat(api.tagsOf("deal/1")).isEmpty();
      assertThat(api.get("events?types=tagging.expired").each("/time"))
          .containsExactly("2030-01-01T01:00:00Z");
    }
  }
}
