package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.List;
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
    browser.expectRefusal(404); // The new tag is looked for.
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
    api.finish(api.put("rules/drop", "{when: 'state.a > 2', remove: 'warm'}"));
    JsonNode before = api.get("rules").json();
    browser.open(api, "rules");
    for (String name : List.of("cool", "drop")) {
      browser.press("Edit " + name);
      browser.confirm("Save");
    }
    assertThat(api.get("rules").json()).isEqualTo(before);
  }

  @Test
  void anotherAdminsEditIsNotOverwritten() {
    api.finish(api.put("rules/big", "{when: 'state.a > 1', apply: 'big'}"));
    browser.open(api, "rules");
    browser.press("Edit big");
    api.finish(api.put("rules/big", "{when: 'state.a > 2', apply: 'big'}"));
    browser.type("entityTypes", "deal", Keys.ENTER);
    browser.reads("dialog [role=alert]", "Someone else changed this");
    api.get("rules/big").has("{when: 'state.a > 2', entityTypes: []}");
  }

  @Test
  void aRuleThatCouldNeverApplyOrCannotBeReadIsRefusedInPlainWords() {
    browser.expectRefusal(422);
    api.post("tags", "{name: 'sedan', entityTypes: ['vehicle']}").expect(201);
    browser.open(api, "rules");
    browser.press("New rule");
    browser.type("name", "never");
    browser.type("when", "state.doors >");
    browser.reads(".verdict", "The condition is not finished");
    browser.type("when", "state.doors = 4");
    browser.reads(".verdict", "The condition cannot be read at “=");
    browser.type("when", "2 + 2");
    browser.reads(".verdict", "must be true or false");
    browser.type("when", "doors == 4");
    browser.reads(".verdict", "is written state.doors");
    browser.type("entityTypes", "deal");
    browser.type("tag", "sedan", Keys.ENTER);
    browser.reads("dialog [role=alert]", "the rule is for deal, and sedan is for vehicle");
    assertThat(api.get("rules").each("/name")).isEmpty();
  }
}
