package dev.tagyard.console;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScheduleTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  /** The schedule starts from the browser's time. */
  @BeforeAll
  static void agreeWithTheBrowserOnTheTime() {
    server.clock().advance(Duration.between(server.clock().instant(), Instant.now()));
  }

  @Test
  void theScheduleMergesStartsAndEndsAcrossItsPages() {
    List<String> expected = new ArrayList<>();
    for (int n = 1; n <= 45; n++) {
      api.post(
              "entities/deal/" + n + "/tags",
              "{tags: ['sale'], activateAfter: 'P%dD', activeFor: 'PT1H'}".formatted(n))
          .expect(200);
      expected.addAll(List.of("sale starts on deal " + n, "sale ends on deal " + n));
    }
    browser.open(api, "schedule");
    browser.sees(".moment .grow", expected.subList(0, 79).toArray(String[]::new));
    browser.press("Next");
    browser.sees(".moment .grow", expected.subList(79, 90).toArray(String[]::new));
  }
}
