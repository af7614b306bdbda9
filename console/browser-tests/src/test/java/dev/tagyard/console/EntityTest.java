package dev.tagyard.console;

import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.time.ZoneId;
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
    browser.wasTold("Removed signed from 1 entity");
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
  void anEndedTaggingShowsItsDatesAndKeepsItsMetadataWhenRescheduled() {
    api.post(
            "entities/deal/1/tags",
            "{tags: ['hot'], startsAt: '2020-01-15T17:00:30Z', activeFor: 'PT1S', onEnd: 'keep', metadata: {id: 9007199254740993}}")
        .expect(200);
    server.clock().advance(Duration.ofSeconds(1));
    browser.open(api, "entities/deal/1");
    browser.press("Reschedule hot");
    browser.holds("startsAt", "2020-01-15T12:00");
    browser.choose("end", "none");
    browser.confirm("Save");
    assertThat(api.get("taggings?entity=deal:1&status=active").json().at("/items/0").toString())
        .contains("{\"id\":9007199254740993}", "2020-01-15T17:00:30Z");
  }

  @Test
  void aTaggingThatHasGoneIsNotBroughtBack() {
    api.post("entities/deal/1/tags", "{tags: ['hot'], activeFor: 'P1D'}").expect(200);
    browser.open(api, "entities/deal/1");
    browser.press("Reschedule hot");
    api.delete("entities/deal/1/tags/hot").expect(200);
    browser.choose("onEnd", "keep");
    browser.press("Save");
    browser.reads("dialog [role=alert]", "has been removed", "nothing was saved");
    assertThat(api.tagsOf("deal/1")).isEmpty();
  }

  @Test
  void aFractionOfADurationIsRefusedAndARefusalIsInTheUsersZone() {
    browser.expectRefusal(422);
    browser.open(api, "entities/deal/1");
    browser.type("add", "hot");
    browser.press("Add with a schedule");
    browser.choose("end", "span");
    browser.type("activeFor", "1.25", ENTER);
    browser.holds("activeFor", "1.25");
    browser.sees("dialog input:invalid", "");

    browser.choose("end", "time");
    browser.fill("endsAt", "2020-01-15T09:30");
    browser.press("Apply");
    browser.reads("dialog [role=alert]", "The end Jan 15, 2020, 9:30 AM is not after now");
    browser.fill("endsAt", "2031-03-09T02:30");
    browser.press("Apply");
    browser.reads("dialog [role=alert]", "The clocks skip 2031-03-09 02:30");
    assertThat(api.tagsOf("deal/1")).isEmpty();
  }

  @Test
  void aTagTypedWhileTheLastIsSavedIsKeptWhole() {
    browser.open(api, "entities/deal/1");
    browser.whileWritesWait(() -> browser.type("add", "hot", ENTER, "big", ENTER, "w"));
    browser.sees(".tagging .badge, .tagging [aria-label^=Remove]", "", "");
    browser.keys("arm-lead", ENTER);
    Browser.eventually(
        () ->
            assertThat(api.tagsOf("deal/1")).containsExactlyInAnyOrder("hot", "big", "warm-lead"));
  }

  @Test
  void aRefusedTagStaysOutOfTheFieldAndItsNoticeOutlastsLaterOnes() {
    browser.expectRefusal(422);
    api.post("tags", "{name: 'sedan', entityTypes: ['vehicle']}").expect(201);
    browser.open(api, "entities/deal/1");
    browser.type("add", "sedan", ENTER);
    browser.wasTold("Adding sedan failed");
    browser.holds("add", "");

    browser.script(
        "return import('./console/ui/notices.js').then(({ show }) => [...'12345'].forEach((text) => show({}, { status: 'running', text })))");
    browser.sees(".notice .grow > div", "Adding sedan failed", "3", "4", "5");
  }

  @Test
  void forgettingIsUndoneUnlessThatWouldTakeBackMore() {
    api.apply("deal/1", "hot", "big");
    server.clock().advance(Duration.ofSeconds(1));
    browser.open(api, "entities/deal/1");
    browser.press("Forget");
    browser.confirm("Forget");
    browser.sees(".tagging");
    server.clock().advance(Duration.ofSeconds(1));
    api.apply("deal/2", "later");
    browser.press("Undo");
    browser.wasTold("Undone, on 1 entity");
    assertThat(api.tagsOf("deal/1")).containsExactlyInAnyOrder("hot", "big");

    server.clock().advance(Duration.ofSeconds(1));
    browser.press("Forget");
    browser.confirm("Forget");
    api.apply("deal/2", "at-once");
    browser.press("Undo");
    browser.wasTold("cannot be told apart");
    assertThat(api.tagsOf("deal/2")).containsExactlyInAnyOrder("later", "at-once");
  }

  @Test
  void theSecondClickOfADoubleClickRemovesNothing() {
    api.apply("deal/1", "first", "second");
    browser.open(api, "entities/deal/1");
    browser.reads(".tagging", "second");
    browser.script(
        "document.querySelector('[aria-label=\"Remove second\"]').dispatchEvent(new MouseEvent('click', { detail: 2 }))");
    browser.press("Remove first");
    browser.wasTold("Removed first");
    assertThat(api.tagsOf("deal/1")).containsExactly("second");
    browser.press("Undo");
    browser.wasTold("Undone, on 1 entity");
    assertThat(api.tagsOf("deal/1")).containsExactlyInAnyOrder("first", "second");
  }

  @Test
  void anUndoThatChangesNothingSaysSo() {
    api.apply("deal/1", "hot");
    browser.open(api, "entities/deal/1");
    browser.press("Remove hot");
    browser.wasTold("Removed hot");
    api.post("entities/deal/1/tags", "{tags: ['hot'], activeFor: 'P1D'}").expect(200);
    browser.press("Undo");
    browser.wasTold("The undo changed no tagging");
  }

  @Test
  void editingAStateKeepsWhatWasNotTouched() {
    api.put(
            "entities/deal/1/state",
            "{items: [{id: 9007199254740993, qty: 1}], gone: 1, car: {doors: 3}}")
        .expect(200);
    browser.open(api, "entities/deal/1");
    browser.reads(".state", "9007199254740993");
    browser.press("Edit state");
    api.patch("entities/deal/1/state", "{car: {color: 'red'}}").expect(200);
    browser.type("state", "{car: 1}");
    browser.press("Save");
    browser.reads("dialog [role=alert]", "This is not JSON");
    browser.type(
        "state",
        Api.json("{items: [{id: 9007199254740993, qty: 2}], car: {doors: 5}, note: null}")
            .toString());
    browser.confirm("Save");
    assertThat(api.get("entities/deal/1").json().get("state"))
        .isEqualTo(
            Api.json(
                "{items: [{id: 9007199254740993, qty: 2}], car: {doors: 5, color: 'red'}, note: null}"));
  }

  @Test
  void itsHistoryLeadsToItsPastUntilItIsErased() {
    api.apply("deal/1", "hot");
    server.clock().advance(Duration.ofDays(1));
    api.delete("entities/deal/1/tags/hot").expect(200);
    api.apply("deal/1", "won");
    browser.open(api, "entities/deal/1");
    browser.sees(".moment .grow", "won applied", "hot removed", "hot applied");

    browser.press("As of a date");
    var anHourAgo =
        server.clock().instant().minusSeconds(3600).atZone(ZoneId.of("America/New_York"));
    browser.fill("asOf", anHourAgo.toLocalDateTime().truncatedTo(MINUTES).toString());
    browser.confirm("Show");
    browser.sees(".past .chip", "hot");
    browser.sees(".later .grow", "won applied", "hot removed");

    browser.press("Back to now");
    browser.press("Erase");
    browser.reads("dialog", "1 tagging");
    browser.type("sure", " ");
    browser.confirm("Erase");
    browser.wasTold("Erased deal:1");
    browser.sees(".moment");
    assertThat(api.get("events").json().toString()).doesNotContain("deal:1");
  }

  @Test
  void aLongIdHasTheWholeWidthOfANarrowWindow() {
    browser.open(api, "entities/deal/" + "0123456789".repeat(10));
    browser.inWindowOf(600, () -> browser.seesAbove("h1", ".page-head button"));
  }

  @Test
  void dotsInAnAddressLeadNoCallToAnotherRoute() {
    api.apply("deal/1", "kept");
    browser.open(server.url() + "/#/./entities/../" + api.tenant());
    browser.press("Forget");
    browser.reads("dialog [role=alert]", "No name or id can be . or ..");
    assertThat(api.tagsOf("deal/1")).containsExactly("kept");
  }
}
