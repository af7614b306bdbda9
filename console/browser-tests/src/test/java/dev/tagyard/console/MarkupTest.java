package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MarkupTest {
  @AutoClose static final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();

  @Test
  void markupInNamesAndIdsStaysText() {
    String tag = "<img src=x onerror=alert(1)>";
    String id = "<b>a/b?c#d%e+f</b>";
    api.apply("deal/" + Api.escape(id), tag);
    browser.open(api, "explore");
    browser.press("deal " + id);
    browser.sees("h1", "deal " + id);
    browser.sees(".tagging .chip", tag);
    browser.sees("main img, main b");
  }

  @Test
  void thePolicyStopsTextFromBecomingMarkupAndTheBrowserSaysSo() {
    browser.open(api, "tags");
    browser.script("try { document.body.innerHTML = '<script>1</script>'; } catch {}");
    Browser.eventually(
        () -> assertThat(browser.complaints()).anyMatch(line -> line.contains("TrustedHTML")));
  }
}
