package dev.tagyard.app.api;

import static dev.tagyard.app.testing.Api.escape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TagRoutesTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();

  @Test
  void aNewTagCarriesEveryFieldAndIsAtItsLocation() {
    Answer created =
        api.post("tags", "{label: ' Test Drive ', color: '#00ff00', entityTypes: ['Deal']}")
            .expect(201);

    created.has(
        "{name: 'test-drive', label: 'Test Drive', kind: 'custom', entityTypes: ['deal'], group: null, entities: 0}");
    assertThat(api.get(created.header("Location")).json()).isEqualTo(created.json());
    api.post("tags", "{name: 'TEST DRIVE'}").refused(409, "name-taken", "test-drive");
  }

  @Test
  void spellingsShareATagAndSymbolsKeepTagsApart() {
    api.apply("doc/1", "Maß", "ＧＯ", "F", "F#", "9%", "a_b", "a-b");
    api.apply("doc/2", "MASS", "go");

    Answer tags = api.get("tags?kind=custom&sort=count");
    assertThat(tags.each("/name")).containsExactly("go", "mass", "9%", "a-b", "a_b", "f", "f#");
    assertThat(api.get("tags?prefix=A_").each("/name")).containsExactly("a_b");
    assertThat(api.find("q=" + escape("\"F#\" AND 9%"))).containsExactly("doc:1");
  }

  @Test
  void theListFiltersAndPages() {
    api.post("tags", "{name: 'a', entityTypes: ['car']}").expect(201);
    api.post("tags", "{name: 'b'}").expect(201);
    api.post("tags", "{name: 'c', archived: true}").expect(201);

    assertThat(api.get("tags?kind=custom&entityType=deal").each("/name")).containsExactly("b");
    Answer first = api.get("tags?kind=custom&archived=true&limit=2");
    Answer second = api.get("tags?kind=custom&archived=true&limit=2&cursor=" + first.text("/next"));
    assertThat(first.each("/name")).containsExactly("a", "b");
    assertThat(second.has("{next: null}").each("/name")).containsExactly("c");
    api.post("entities/deal/1/tags", "{tags: ['c']}").refused(422, "tag-archived");
  }

  @Test
  void aRenamedTagKeepsItsOldNameAndNullClearsAField() {
    api.post("tags", "{name: 'client', description: 'pays'}").expect(201);
    api.apply("doc/1", "client");

    api.patch("tags/client", "{name: 'customer', description: null}")
        .has("{aliases: ['client'], description: null, entities: 1}");
    assertThat(api.tagsOf("doc/1")).containsExactly("customer");
    assertThat(api.find("all=client")).containsExactly("doc:1");
    api.patch("tags/customer", "{name: 'client'}").has("{aliases: ['customer']}");
    api.patch("tags/client", "{entityTypes: ['car']}").refused(409, "tag-in-use");
    api.patch("tags/ghost", "{}").refused(404, "not-found");
  }

  @Test
  void mergingAndDeletingAreJobs() {
    api.apply("doc/1", "colour");
    api.apply("doc/2", "colour", "color");

    api.post("tags/colour/merge", "{into: 'colour'}").refused(422, "invalid-merge");
    api.finish(api.post("tags/colour/merge", "{into: 'color'}"));
    api.get("tags/colour").has("{name: 'color', taggings: 2}");
    api.finish(api.delete("tags/color"));
    assertThat(api.tagsOf("doc/2")).isEmpty();
    api.get("tags/color").refused(404, "not-found");
  }

  @Test
  void aSystemTagIsCountedInEachTenantAndChangedInNone() {
    Answer created =
        api.post("/v1/system/tags", "{label: 'Verified'}")
            .expect(201)
            .has("{kind: 'system', entities: null}");
    api.apply("doc/1", "verified");

    api.patch(created.header("Location"), "{color: '#000000'}").expect(200);
    api.get("tags/verified").has("{entities: 1, color: '#000000'}");
    server.newTenant().get("tags/verified").has("{entities: 0}");
    api.get("/v1/system/tags/verified").has("{entities: null}");
    assertThat(api.get("/v1/system/tags?prefix=ver").each("/name")).containsExactly("verified");
    assertThat(api.get("/v1/system/tags?prefix=ver&kind=system&sort=count").each("/name"))
        .containsExactly("verified");
    assertThat(api.get("/v1/system/tags?kind=custom").each("/name")).isEmpty();
    api.patch("tags/verified", "{label: 'Mine'}").refused(403, "forbidden");
  }

  @Test
  void configuredSystemTagsKeepTheirIdsAndWinAtEachStart(@TempDir Path folder) {
    String yaml =
        "store: sqlite:"
            + folder.resolve("tags.db")
            + "\nsystemTags: [{label: Gold, color: '#ffd700'}]";
    String id;
    try (var first = TestServer.start(yaml)) {
      id =
          first
              .newTenant()
              .patch("/v1/system/tags/gold", "{color: '#000000', group: 'tier'}")
              .expect(200)
              .text("/id");
    }
    try (var second = TestServer.start(yaml)) {
      second
          .newTenant()
          .get("tags/gold")
          .has("{id: '" + id + "', color: '#ffd700', group: 'tier'}");
    }
  }
}
