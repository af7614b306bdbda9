package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;

import dev.tagyard.app.access.Keys;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** On a server that wants keys. */
class AccessTest {
  @AutoClose
  static final TestServer server =
      TestServer.start(
          "webhooks: {allowHosts: [127.0.0.1]}\nauth: {keys: [%s, %s, %s]}"
              .formatted(
                  Keys.entry("reader", "reader", "'*'"),
                  Keys.entry("tagger", "tagger", "'*'"),
                  Keys.entry("admin", "admin", "'*'")));

  @RegisterExtension final Browser browser = new Browser();
  private final Api api = Keys.as("admin", server.newTenant());

  @Test
  void aReaderIsAskedForAKeyFollowsTheFeedAndIsOfferedNoChange() {
    signIn("wrong", "activity");
    browser.reads("[role=alert]", "not accepted");
    browser.type("key", "secret-reader", ENTER);
    browser.sees(".feed", "Live");
    browser.reads(".empty", "No recent events");

    api.apply("deal/1", "hot");
    browser.reads(".event", "hot applied to deal 1");

    browser.sees(".sidebar nav a", "Tags", "Explore", "Schedule", "Activity", "Jobs");
    browser.press("deal 1");
    browser.sees(".tagging .chip", "hot");
    browser.sees("main button", "As of a date");
    browser.press("Tags");
    browser.sees(".tag-row .chip", "hot");
    browser.sees("main button");

    browser.press("Sign out");
    browser.sees("h1", "Sign in to Tagyard");
  }

  @Test
  void aTaggerMayRemoveOnlyItsOwnTagging() {
    api.apply("deal/1", "theirs");
    signIn("tagger", "entities/deal/1");
    browser.type("add", "mine", ENTER);
    browser.reads(".tagging", "mine", "by tagger");
    browser.sees(".tagging:has(button) .chip", "mine");
  }

  @Test
  void anAdminSeesAWebhooksSecretOnceThenItsLagAndError() {
    signIn("admin", "activity/webhooks");
    browser.press("New webhook");
    browser.choose("contentType", "application/cloudevents+json");
    browser.type("url", server.url() + "/nowhere", ENTER);
    browser.reads("dialog", "not shown again");
    assertThat(browser.script("return document.querySelector('.secret').value"))
        .asString()
        .startsWith("whsec_");
    browser.confirm("Done");
    assertThat(api.get("webhooks").each("/contentType"))
        .containsExactly("application/cloudevents+json");

    api.apply("deal/1", "hot");
    browser.reads(".webhook", "Failing", "2 events behind");
  }

  @Test
  void anExportIsFetchedWithTheKey() {
    api.apply("deal/1", "hot");
    signIn("admin", "import");
    assertThat(browser.download("Export CSV")).startsWith("\uFEFF").contains("deal,1,hot");
  }

  @Test
  void aTaggerIsOfferedOnlyItsOwnTagsToRemoveAndToldHowManyWent() {
    api.apply("deal/1", "hot", "theirs");
    api.apply("deal/2", "hot");
    Keys.as("tagger", api).apply("deal/2", "hot");
    signIn("tagger", "explore");
    browser.press("Select this page");
    browser.press("Remove a tag");
    browser.sees("dialog option", "hot");
    browser.reads("dialog", "1 active tagging from 1 entity");
    browser.confirm("Remove");
    browser.wasTold("Removed hot from 1 entity");
  }

  @Test
  void noNewTagIsOfferedWhereThePolicyForbidsIt() {
    signIn("tagger", "tags");
    browser.sees("main button strong", "Create a tag", "Tag an entity");
    browser.sees(".page-head button", "New tag");
    api.put("policy", "{customTags: 'none'}").expect(200);
    browser.sees("main button strong", "Tag an entity");
    browser.sees(".page-head button");
  }

  @Test
  void theNextUserStartsClean() {
    signIn("admin", "tags");
    browser.press("New tag");
    browser.script(
        """
        const send = window.fetch;
        window.fetch = (url, options) => {
          window.fetch = send;
          return send(url, { ...options, headers: { Authorization: "Bearer expired" } });
        };
        """);
    api.apply("deal/1", "hot");
    browser.type("key", "secret-tagger", ENTER);
    browser.sees(".gate .caller", "tagger · tagger");
    assertThat(browser.address()).doesNotContain(api.tenant());

    browser.type("tenant", api.tenant(), ENTER);
    browser.sees("h1", "Tags");
    browser.sees("dialog");
    browser.press("Sign out");
    browser.sees("h1", "Sign in to Tagyard");
    assertThat(browser.address()).doesNotContain(api.tenant());
  }

  private void signIn(String name, String path) {
    browser.expectRefusal(401);
    browser.open(api, path);
    browser.type("key", "secret-" + name, ENTER);
  }
}
