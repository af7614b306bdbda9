package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class NewcomerTest {
  private static final String FILMS =
      """
      Tags that viewers gave
      userId,movieId,tag,timestamp
      1,10,atmospheric,1445714994
      1,10,surreal,1445714995
      2,20,Atmospheric,1445714996
      2,20,sci-fi,1445714997
      3,30,scifi,1445714998
      3,,no film,1445714999
      """;

  @AutoClose final TestServer server = TestServer.start();
  @RegisterExtension final Browser browser = new Browser();
  private final Api api = server.tenant("films");

  @Test
  void importsSearchesMergesAndWatchesATagEnd(@TempDir Path folder) throws IOException {
    browser.open(server.url().toString());
    browser.type("tenant", "films", Keys.ENTER);
    importFile(Files.writeString(folder.resolve("tags.csv"), FILMS));
    search();
    mergeTwoSpellings();
    watchATagEnd();
  }

  private void importFile(Path file) {
    browser.press("Import a file");
    browser.upload(file);
    browser.sees("th option:checked", "Tagger", "Entity id", "Tag", "Applied at");
    browser.press("Dry run");
    browser.sees(".figures dd", "6", "5", "0", "4", "0", "1");
    browser.sees("[aria-label='Rejected rows'] td:first-child", "8");
    assertThat(api.find("")).isEmpty();

    browser.press("Import 5 rows");
    browser.press("Explore them");
    browser.sees(".total", "3 entities");
  }

  private void search() {
    browser.type("q", "atmospheric AND NOT surreal", Keys.ENTER);
    browser.sees(".result .entity", "movie 20");
  }

  private void mergeTwoSpellings() {
    browser.press("Tags");
    browser.press("Merge scifi");
    browser.reads("dialog", "is on 1 entity");
    browser.type("into", "sci-fi", Keys.ENTER);
    browser.wasTold("Merged scifi into sci-fi");
    browser.reads(".tag-row", "sci-fi", "Also scifi", "2 entities");
  }

  private void watchATagEnd() {
    browser.open(api, "entities/movie/30");
    browser.type("add", "Tonight");
    browser.press("Add with a schedule");
    browser.choose("end", "span");
    browser.type("activeFor", "1");
    browser.choose("activeForUnit", "PTnM");
    browser.confirm("Apply");
    browser.reads(".tagging", "Tonight", "Ends");

    server.clock().advance(Duration.ofMinutes(1));

    browser.sees(".tagging .chip", "sci-fi");
    browser.reads(".event", "Tonight expired");
  }
}
