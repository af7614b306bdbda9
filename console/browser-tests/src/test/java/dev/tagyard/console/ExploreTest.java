package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

class ExploreTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @BeforeEach
  void tagThreeDeals() {
    api.apply("deal/1", "hot", "big (really)");
    api.apply("deal/2", "hot", "lost");
    api.apply("deal/3", "cold");
    browser.open(api, "explore");
    browser.sees(".total", "3 entities");
  }

  @Test
  void facetsNarrowAndExcludeAndTheAddressKeepsThat() {
    browser.press("Only with hot");
    browser.sees(".total", "2 entities");
    browser.press("Exclude lost");
    browser.reload();
    browser.sees(".result .entity", "deal 1");
    browser.sees(".facet", "big (really) 1", "hot 1");

    browser.press("Remove the filter Has hot");
    browser.sees(".result .entity", "deal 1", "deal 3");
  }

  @Test
  void inANarrowWindowFacetsComeBeforeTheResults() {
    browser.inWindowOf(
        600,
        () -> {
          browser.seesAbove(".facets", ".total");
          browser.press("Exclude lost");
          browser.sees(".result .entity", "deal 1", "deal 3");
        });
  }

  @Test
  void theQueryBoxCompletesAndQuotesANameByKeyboard() {
    browser.type("q", "hot AND bi");
    browser.sees("[role=option] .chip", "big (really)");
    browser.keys(Keys.ARROW_DOWN);
    browser.sees("[aria-selected=true] .chip", "big (really)");
    browser.keys(Keys.ENTER);
    browser.sees("[role=option]", "AND", "OR", "AND NOT");
    browser.keys(Keys.ENTER);
    browser.sees(".result .entity", "deal 1");
  }

  @Test
  void aSyntaxErrorIsPointedAtInCodePoints() {
    browser.expectRefusal(400);
    browser.open(api, "explore?q=" + Api.escape("🔥🔥 AND hot lost"));
    browser.sees(".fault mark", "lost");
  }

  @Test
  void aTagIsAppliedToAndRemovedFromTheSelectedRows() {
    browser.press("Select deal:1");
    browser.press("Select deal:3");
    browser.press("Apply a tag");
    browser.type("tag", "call", Keys.ENTER);
    browser.wasTold("Tagged 2 entities");
    assertThat(api.find("q=call")).containsExactly("deal:1", "deal:3");

    browser.press("Select this page");
    browser.press("Remove a tag");
    browser.choose("tag", api.get("tags/hot").text("/id"));
    browser.confirm("Remove");
    assertThat(api.find("q=hot")).isEmpty();
  }
}
