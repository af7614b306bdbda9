package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

class TagsTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @Test
  void aTagIsCreatedRenamedArchivedRestoredAndDeleted() {
    browser.open(api, "tags");
    browser.press("New tag");
    browser.type("label", "Hot Lead");
    browser.confirm("Create");
    api.apply("deal/1", "hot-lead");
    browser.reads(".tag-row", "Hot Lead", "1 entity");

    browser.press("Edit Hot Lead");
    browser.type("name", "hottest");
    browser.confirm("Save");
    api.get("tags/hottest").has("{label: 'Hot Lead', aliases: ['hot-lead']}");

    browser.press("Archive Hot Lead");
    browser.confirm("Archive");
    browser.sees(".tag-row");
    browser.open(api, "tags?archived=true");
    browser.press("Restore Hot Lead");
    browser.sees(".tag-row .badge");

    browser.press("Delete Hot Lead");
    browser.reads("dialog", "is on 1 entity");
    browser.confirm("Delete");
    browser.wasTold("Deleted Hot Lead");
    assertThat(api.tagsOf("deal/1")).isEmpty();
  }

  @Test
  void aRefusalIsShownAndTheFormKeepsWhatWasTyped() {
    browser.expectRefusal(409);
    api.apply("deal/1", "taken");
    browser.open(api, "tags");
    browser.press("New tag");
    browser.type("label", "Taken", Keys.ENTER);
    browser.reads("dialog [role=alert]", "'taken'");
    browser.sees("dialog .chip", "Taken");

    browser.keys(Keys.ESCAPE);
    browser.sees("dialog");
    browser.sees(":focus", "New tag");
  }

  @Test
  void aLongCatalogIsPagedAndSearchedAsOneTypes() {
    api.apply("deal/1", IntStream.range(100, 152).mapToObj(n -> "t" + n).toArray(String[]::new));
    browser.open(api, "tags");
    browser.press("Next");
    browser.sees(".tag-row .chip", "t150", "t151");

    browser.keys("/");
    browser.keys("T107");
    browser.sees(".tag-row .chip", "t107");
    assertThat(browser.address()).endsWith("tags?prefix=T107");
  }

  @Test
  void thePolicyIsSaved() {
    browser.open(api, "tags/policy");
    browser.choose("customTags", "declared");
    browser.type("maxTags", "10", Keys.ENTER);
    browser.wasTold("Saved");
    api.get("policy").has("{customTags: 'declared', maxTags: 10}");
  }

  @Test
  void textOnAChipHasAContrastOfAtLeastFourAndAHalf() {
    browser.open(api, "tags");
    Object lowest =
        browser.script(
            """
            const luminance = (levels) => levels
              .map((v) => (v / 255 <= 0.04045 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4))
              .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0);
            return import("./console/lib/color.js").then(({ inkOn }) =>
              Math.min(...Array.from({ length: 4096 }, (_, n) => {
                const levels = [n >> 8, (n >> 4) & 15, n & 15].map((v) => 17 * v);
                const ink = inkOn("#" + levels.map((v) => v.toString(16).padStart(2, "0")).join(""));
                const ground = luminance(levels) + 0.05;
                return ink === "#fff" ? 1.05 / ground : ground / 0.05;
              })));
            """);
    assertThat((Double) lowest).isGreaterThanOrEqualTo(4.5);
  }
}
