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
    browser.reads(".empty", "Every tag is archived");
    browser.press("Show them");
    browser.press("Restore Hot Lead");
    browser.sees(".tag-row .badge");

    api.post("entities/deal/2/tags", "{tags: ['hottest'], activateAfter: 'P1D'}").expect(200);
    browser.press("Delete Hot Lead");
    browser.reads("dialog", "is on 1 entity", "1 pending tagging");
    browser.confirm("Delete");
    browser.wasTold("Deleted Hot Lead");
    assertThat(api.tagsOf("deal/1")).isEmpty();

    browser.script(
        "[...document.querySelectorAll('.notice button:not(.icon-button)')].at(-1).click()");
    browser.reads(".tag-row", "Hot Lead", "1 entity", "1 pending");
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
    browser.sees(".tag-row:first-child .chip", "t107");
    assertThat(browser.address()).endsWith("tags?search=T107");

    browser.open(api, "tags?page=2");
    browser.sees(".tag-row .chip", "t150", "t151");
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
  void aStaleFormOverwritesNothing() {
    browser.open(api, "tags/policy");
    browser.type("maxTags", "10");
    api.put("policy", "{customTags: 'declared'}").expect(200);
    browser.press("Save policy");
    browser.reads("[role=alert]", "Someone else changed this");
    browser.press("Open it again");
    browser.holds("customTags", "declared");

    api.post("tags", "{name: 'hot', aliases: ['a']}").expect(201);
    browser.press("All tags");
    browser.press("Edit hot");
    api.patch("tags/hot", "{aliases: ['a', 'theirs']}").expect(200);
    browser.type("aliases", "a\nmine");
    browser.press("Save");
    browser.reads("dialog [role=alert]", "Someone else changed this");
    api.get("tags/hot").has("{aliases: ['a', 'theirs']}");
  }

  @Test
  void aSaveThatFailsAfterItsDialogHasClosedIsReportedInTheFormsWords() {
    browser.expectRefusal(422);
    browser.open(api, "tags");
    browser.press("New tag");
    browser.type("label", "P7D");
    browser.press("Default schedule and aliases");
    browser.whileWritesWait(
        () -> {
          browser.type("activeFor", "0", Keys.ENTER);
          browser.keys(Keys.ESCAPE);
          browser.sees("dialog");
        });
    browser.reads(".notice", "New tag failed", "A duration of 0 days would never be active");
  }

  @Test
  void theNameFollowsTheLabelUnlessItIsSetApart() {
    api.post("tags", "{label: 'Große Chance'}").expect(201);
    api.post("tags", "{label: 'VIP', name: 'tier-1'}").expect(201);
    browser.open(api, "tags");
    browser.press("Edit Große Chance");
    browser.type("label", "Customer");
    browser.confirm("Save");
    browser.press("Edit VIP");
    browser.type("label", "Gold");
    browser.confirm("Save");
    assertThat(api.get("tags").each("/name")).containsExactly("customer", "tier-1");
  }

  @Test
  void aSystemTagsLinkLeadsToItAndNotToACustomTagOfItsName() {
    try (TestServer own = TestServer.start()) { // A system tag would show in the other tests.
      Api acme = own.newTenant();
      acme.apply("deal/1", "vip");
      acme.apply("deal/2", acme.post("/v1/system/tags", "{label: 'VIP'}").expect(201).text("/id"));
      browser.open(acme, "tags/system");
      browser.press("VIP");
      browser.sees(".result .entity", "deal 2");
      browser.sees(".filter", "Has VIP");
      browser.open("about:blank");
    }
  }

  @Test
  void theTreeIsRearrangedAndRollsItsCountsUp() {
    api.apply("car/1", "suv", "sedan");
    api.apply("car/2", "sedan");
    api.post("tags", "{name: 'vehicle'}").expect(201);
    browser.open(api, "tags");
    browser.press("Move suv");
    browser.type("parent", "vehicel");
    browser.press("vehicle");
    browser.confirm("Move");
    browser.sees(".tag-row", "sedan 2 entities", "vehicle 1 entity", "suv 1 entity");

    browser.script(
        """
        const [sedan, vehicle] = document.querySelectorAll(".tag-row");
        sedan.dispatchEvent(new DragEvent("dragstart"));
        vehicle.dispatchEvent(new DragEvent("drop"));
        """);
    browser.sees(".tag-row", "vehicle 2 entities", "sedan 2 entities", "suv 1 entity");
    browser.press("Undo");
    browser.sees(".tag-row", "suv 1 entity", "vehicle 2 entities", "sedan 2 entities");

    api.patch("tags/vehicle", "{archived: true}").expect(200);
    browser.sees(".tag-row", "suv 1 entity", "vehicle Archived 2 entities", "sedan 2 entities");
  }

  @Test
  void aLargeCatalogStillShowsWhichTagsHaveChildren() {
    api.apply("deal/1", IntStream.range(1000, 2001).mapToObj(n -> "t" + n).toArray(String[]::new));
    api.post("tags", "{name: 'zebra', parent: 't1001'}").expect(201);
    browser.open(api, "tags");
    browser.press("Tags under t1001");
    browser.reads(".tag-row", "zebra");
    browser.sees(".tag-row:has(button.toggle) .chip", "t1001");
  }

  @Test
  void aGroupOfLookAlikesIsMergedInOneStep() {
    api.apply("film/1", "scifi", "#SciFi");
    api.apply("film/2", "scifi");
    api.apply("film/3", "sci-fi");
    browser.open(api, "tags/look-alikes");
    browser.press("Keep sci-fi");
    browser.press("Merge into sci-fi");
    browser.wasTold("Merged 2 tags into sci-fi");
    browser.reads(".empty", "No tags look alike");
    api.get("tags/scifi").has("{name: 'sci-fi', entities: 3}");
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
