package dev.tagyard.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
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

    browser.sees(".filter", "Has hot", "Does not have lost");
    browser.press("Remove this filter");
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
    browser.wasTold("Applied call to 2 entities");
    assertThat(api.find("q=call")).containsExactly("deal:1", "deal:3");

    browser.press("Select this page");
    browser.press("Remove a tag");
    browser.choose("tag", api.get("tags/hot").text("/id"));
    browser.confirm("Remove");
    browser.wasTold("Removed hot from 2 entities");
    assertThat(api.find("q=hot")).isEmpty();
  }

  @Test
  void aPendingTagIsOfferedForRemoval() {
    api.post("entities/deal/3/tags", "{tags: ['soon'], activateAfter: 'P1D'}").expect(200);
    browser.press("Select deal:3");
    browser.press("Remove a tag");
    browser.choose("tag", api.get("tags/soon").text("/id"));
    browser.reads("dialog", "1 pending tagging from 1 entity");
    browser.confirm("Remove");
    browser.wasTold("Removed soon from 1 entity");
  }

  @Test
  void thePageIsInTheAddressAndAnEmptiedLastPageGivesWayToTheOneBefore() {
    tagCars(26, "new");
    browser.open(api, "explore?type=car");
    browser.press("Next");
    browser.sees(".result .entity", "car 126");
    browser.reload();
    browser.press("car 126");
    browser.back();
    browser.sees(".result .entity", "car 126");

    api.delete("entities/car/126").expect(204);
    browser.reads(".result", "car 101");
    assertThat(browser.address()).endsWith("explore?type=car");
  }

  @Test
  void allMatchesAreChangedAfterAPreview() {
    tagCars(30, "new");
    api.apply("car/101", "sale");
    api.patch("tags/sale", "{group: 'price'}").expect(200);
    for (String entity : List.of("car/102", "car/103", "deal/1")) {
      api.post(
              "entities/" + entity + "/tags",
              "{tags: ['sale'], tagger: 'ann', activateAfter: 'P99D'}")
          .expect(200);
    }
    browser.type("q", "new", Keys.ENTER);
    browser.sees(".total", "30 entities");
    browser.press("Select this page");
    browser.press("Select all 30 matches");
    browser.press("Apply a tag");
    browser.type("tag", "sale");
    browser.reads(
        "dialog .callout",
        "reaches 30 entities",
        "already on 1 entity",
        "is pending on 2 entities");
    browser.reads("dialog", "replaces any other tag of the group price");
    browser.keys(Keys.ENTER);
    browser.wasTold("Applied sale to 29 entities");
    assertThat(api.find("q=sale")).hasSize(30);
    assertThat(browser.download("Export")).contains("car,130,sale").doesNotContain("deal");
  }

  @Test
  void facetsDrillDownGatherByKeyAndShowWhatIsTrending() {
    api.post("tags", "{name: 'lead'}").expect(201);
    api.patch("tags/hot", "{parent: 'lead'}").expect(200);
    api.patch("tags/cold", "{parent: 'lead'}").expect(200);
    api.apply("deal/1", "region:emea");
    api.apply("deal/2", "region:apac");
    browser.sees(".facets li", "lead 3", "big (really) 1", "lost 1", "region", "apac 1", "emea 1");
    browser.press("Tags under lead");
    browser.sees(".facets li", "hot 2", "cold 1");
    browser.press("Up a level");

    server.clock().advance(Duration.ofDays(8));
    browser.script("window.Date.now = () => " + server.clock().millis());
    api.apply("deal/2", "fresh");
    browser.choose("trending", "7");
    browser.sees(".facets li", "fresh 1");
    browser.choose("sort", "taggedAt");
    browser.sees(".result .entity", "deal 2", "deal 1", "deal 3");
  }

  @Test
  void trendingTagsHaveASecondPage() {
    api.apply("car/1", IntStream.range(100, 131).mapToObj(n -> "t" + n).toArray(String[]::new));
    browser.open(api, "explore?type=car&trending=9000&facet-page=2");
    browser.sees(".facets li", "t130 1");
  }

  @Test
  void theNewTermsAreCompletedAndASearchIsSavedAsASegment() {
    browser.expectRefusal(404); // The new tag is looked for.
    api.patch("tags/hot", "{group: 'heat'}").expect(200);
    api.apply("deal/2", "priority:2");
    browser.type("q", "prio");
    browser.sees("[role=option] code", "priority:*", "priority >=", "priority <");
    browser.type("q", "priority >= 1 AND group(h");
    browser.press("heat");
    browser.holds("q", "priority >= 1 AND group(heat) ");
    browser.keys(Keys.ENTER);
    browser.sees(".result .entity", "deal 2");

    browser.press("Only with lost");
    browser.press("Save as a segment");
    browser.reads("dialog", "priority >= 1 AND group(heat) AND lost");
    browser.type("tag", "Win Back", Keys.ENTER);
    browser.wasTold("Saved the segment Win Back");
    assertThat(api.find("q=win-back")).containsExactly("deal:2");
  }

  private void tagCars(int count, String tag) {
    String cars =
        IntStream.rangeClosed(101, 100 + count)
            .mapToObj(n -> "'car:" + n + "'")
            .collect(joining(", "));
    api.post(
            "batch",
            "{operations: [{op: 'apply', tags: ['%s'], entities: [%s]}]}".formatted(tag, cars))
        .expect(200);
  }
}
