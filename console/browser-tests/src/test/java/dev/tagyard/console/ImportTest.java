package dev.tagyard.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  @AutoClose
  static final TestServer server = TestServer.start("webhooks: {allowHosts: [127.0.0.1]}");

  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.newTenant();
  @TempDir Path folder;

  @Test
  void theServerFindsTheLayoutAndTheMappingOutlivesAChangeOfEncoding() throws IOException {
    String text =
        "Kundenliste;;\nNr;tags;metadata\n1;VIP, Großkunde;x\n2;Neu, Café;x\n3;Neu, VIP;x\n";
    choose(Files.writeString(folder.resolve("kunden.csv"), text, ISO_8859_1));
    browser.sees("th .heading", "Nr", "tags", "metadata");
    browser.choose("use-0", "entity_id");
    browser.choose("use-2", "");
    browser.type("type", "customer");
    browser.choose("encoding", "windows-1252");
    browser.reads("td", "Großkunde");
    browser.sees("th option:checked", "Entity id", "Tag", "Leave out");

    browser.press("Dry run");
    browser.sees(".new-tags .chip", "VIP", "Großkunde", "Neu", "Café");
    browser.press("Import 3 rows");
    browser.press("Explore them");
    browser.sees(".total", "3 entities");
    browser.press("Import");
    browser.sees(".report h3", "Imported");

    browser.press("Undo the import");
    browser.reads("dialog", "takes back 6 changes");
    browser.confirm("Undo");
    browser.wasTold("Undone, on 3 entities");
    assertThat(api.find("")).isEmpty();
  }

  @Test
  void warningsComeBeforeTheImportAndEveryRejectedRowIsInAFile() throws IOException {
    String text =
        "\uFEFFentity_type\tentity_id\ttag\ndeal\t42.0\thot\n" + "deal\t\tcold\n".repeat(150);
    choose(Files.writeString(folder.resolve("unicode.txt"), text, UTF_16LE));
    browser.press("Dry run");
    browser.reads(".warning", "42.0");
    assertThat(browser.download("Download 150 rejected rows").lines()).hasSize(151);
    assertThat(api.find("")).isEmpty();
  }

  @Test
  void anImportThatIsCutOffDoesNotSayThatNothingChanged() throws IOException {
    choose(
        Files.writeString(folder.resolve("deals.csv"), "entity_type,entity_id,tag\ndeal,1,hot\n"));
    browser.press("Dry run");
    browser.reads(".report", "Dry run");
    browser.script(
        """
        const { send } = XMLHttpRequest.prototype;
        XMLHttpRequest.prototype.send = function (file) {
          this.onload = this.onerror;
          send.call(this, file);
        };
        """);
    browser.press("Import 1 row");
    browser.reads(".callout", "did not finish", "stay imported");
    browser.sees(".report");
    assertThat(api.find("")).containsExactly("deal:1");
  }

  @Test
  void aRestoreSaysThatItsWebhooksArePaused() throws IOException {
    Api original = server.newTenant();
    original.post("webhooks", "{url: '%s/nowhere'}".formatted(server.url())).expect(201);
    browser.open(original, "import");
    choose(Files.writeString(folder.resolve("backup.ndjson"), browser.download("Export NDJSON")));
    browser.press("Restore");
    browser.reads(".callout", "1 webhook is paused");
  }

  private void choose(Path file) {
    browser.open(api, "import");
    browser.reads(".tenant", api.tenant());
    browser.upload(file);
  }
}
