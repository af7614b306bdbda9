package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.config.Configuration;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.app.wiring.App;
import dev.tagyard.engine.Tagyard;
import dev.tagyard.sqlite.SqliteStore;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JobsTest {
  private static final String TAG_ALL = "{filter: {}, op: 'apply', tags: ['Sale']}";

  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @Test
  void aJobSaysWhoStartedWhatAndIsUndone() {
    api.post("tags", "{label: 'Sale', entityTypes: ['car']}").expect(201);
    api.apply("car/1", "new", "fresh");
    api.apply("deal/1", "new");
    api.finish(api.with("Tagyard-Actor", "ann").post("bulk", TAG_ALL));
    api.finish(api.post("tags/fresh/merge", "{into: 'new'}"));
    browser.open(api, "jobs");
    browser.sees(".job strong", "Merge fresh into new", "Apply Sale");
    browser.reads(".job", "ann", "2 entities, 1 changed, 1 refused");
    browser.press("Refusals");
    browser.reads("[aria-label=Refusals] tr", "deal 1", "not allowed");

    browser.press("Undo");
    browser.reads("dialog", "Merge fresh into new");
    browser.confirm("Undo");
    browser.wasTold("Undone");
    assertThat(api.tagsOf("car/1")).containsExactlyInAnyOrder("fresh", "new", "sale");

    browser.press("Undo someone's changes");
    browser.type("actor", "ann");
    browser.fill("from", "2020-01-01T00:00");
    browser.reads("dialog", "takes back 1 change");
    browser.confirm("Undo");
    Browser.eventually(() -> assertThat(api.find("q=sale")).isEmpty());
  }

  @Test
  void aRunningJobIsCancelled() {
    try (Tagyard idle = Tagyard.on(SqliteStore.inMemory()).withoutBackgroundWork().build();
        App app = App.serving(idle, Configuration.parse("port: 0"), Clock.systemUTC())) {
      Api acme = new Api(app.server().start(), "acme", Map.of());
      acme.apply("car/1", "new");
      acme.post("bulk", TAG_ALL).expect(202);
      browser.open(acme, "jobs");
      browser.sees(".job:has(progress) .badge", "Running");
      browser.press("Cancel");
      browser.sees(".job .badge", "Cancelled");
      browser.open("about:blank");
    }
  }
}
