package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EntityTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @Test
  void thePickerOffersOnlyTagsAllowedOnTheType() {
    api.post("tags", "{name: 'sedan', entityTypes: ['vehicle']}").expect(201);
    api.apply("deal/2", "signed");
    browser.open(api, "entities/deal/1");
    browser.type("add", "s");
    browser.sees("[role=option] .chip", "signed");
    browser.press("signed");
    browser.press("Add");
    browser.reads(".tagging", "signed", "by anonymous");
    browser.sees("[aria-label='Similar entities'] .entity", "deal 2");

    browser.press("Remove signed");
    browser.sees(".tagging");
  }

  @Test
  void aTaggingIsRescheduledForItsOwnTagger() {
    api.post("entities/deal/1/tags", "{tags: ['hot'], tagger: 'sales-1', activeFor: 'P1D'}")
        .expect(200);
    browser.open(api, "entities/deal/1");
    browser.press("Reschedule hot");
    browser.choose("end", "none");
    browser.confirm("Save");
    browser.sees(".tagging .span", "");
    assertThat(api.get("taggings?entity=deal:1").each("/tagger")).containsExactly("sales-1");
  }

  @Test
  void editingAStateKeepsWhatWasNotTouched() {
    api.put("entities/deal/1/state", "{big: 9007199254740993, gone: 1, car: {doors: 3}}")
        .expect(200);
    browser.open(api, "entities/deal/1");
    browser.press("Edit state");
    api.patch("entities/deal/1/state", "{car: {color: 'red'}}").expect(200);
    browser.type("state", "{\"big\": 9007199254740993, \"car\": {\"doors\": 5}}");
    browser.confirm("Save");
    assertThat(api.get("entities/deal/1").json().get("state"))
        .isEqualTo(Api.json("{big: 9007199254740993, car: {doors: 5, color: 'red'}}"));
  }

  @Test
  void dotsInAnAddressLeadNoCallToAnotherRoute() {
    api.apply("deal/1", "kept");
    browser.open(server.url() + "/#/./entities/../" + api.tenant());
    browser.press("Forget");
    browser.press("Forget");
    browser.reads("dialog [role=alert]", "No name or id can be . or ..");
    assertThat(api.tagsOf("deal/1")).containsExactly("kept");
  }
}
