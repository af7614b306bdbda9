package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

class RulesTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @Test
  void aRuleIsPreviewedSavedAndSetOffByAState() {
    browser.open(api, "rules");
    browser.press("New rule");
    browser.type("name", "big");
    browser.type("when", "state.amount > 100");
    browser.sees(".verdict", "Matches");
    browser.type("sample", "{\"amount\": 5}");
    browser.sees(".verdict", "Does not match");
    browser.type("tag", "big-deal", Keys.ENTER);
    browser.wasTold("Saved big");

    browser.open(api, "entities/deal/1");
    browser.press("Edit state");
    browser.type("state", "{\"amount\": 500}");
    browser.confirm("Save");
    browser.reads(".tagging", "big-deal", "by rule:big");
  }

  @Test
  void savingAnUntouchedRuleChangesNothing() {
    String rule =
        "{on: {lost: 'hot', cause: ['schedule']}, when: 'state.a > 1', apply: 'warm', activateAfter: 'P1DT2H', activeFor: 'P2W', onEnd: 'keep', revert: true, entityTypes: ['deal']}";
    api.finish(api.put("rules/cool", rule));
    JsonNode before = api.get("rules/cool").json();
    browser.open(api, "rules");
    browser.press("Edit cool");
    browser.confirm("Save");
    assertThat(api.get("rules/cool").json()).isEqualTo(before);
  }
}
