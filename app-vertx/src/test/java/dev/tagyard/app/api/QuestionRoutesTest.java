package dev.tagyard.app.api;

import static dev.tagyard.app.testing.Api.escape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class QuestionRoutesTest {
  @AutoClose static final TestServer server = TestServer.start();
  private static final Api api = server.newTenant();

  @BeforeAll
  static void tagSomeFilmsAndABook() {
    api.post(
            "batch",
            """
            {operations: [
              {op: 'apply', tagger: 'ann', entities: ['film:1'], tags: ['dark', 'funny']},
              {op: 'apply', tagger: 'ann', entities: ['film:2'], tags: ['dark']},
              {op: 'apply', tagger: 'bob', entities: ['film:1'], tags: ['dark']},
              {op: 'apply', tagger: 'bob', entities: ['book:1'], tags: ['funny', 'long']}]}
            """)
        .expect(200);
  }

  @Test
  void entitiesAreFoundByEveryPartOfACondition() {
    assertThat(api.find("q=" + escape("(dark OR long) and not \"Funny\"")))
        .containsExactly("film:2");
    assertThat(api.find("all=dark&all=DARK&all=funny")).containsExactly("film:1");
    assertThat(api.find("any=long&any=ghost")).containsExactly("book:1");
    assertThat(api.find("none=dark&none=ghost")).containsExactly("book:1");
    assertThat(api.find("all=dark&exact=true")).containsExactly("film:2");
    assertThat(api.find("all=dark&all=ghost")).isEmpty();
    api.get("entities?q=dark+funny").refused(400, "invalid-query").has("{position: 5}");
  }

  @Test
  void aSortedListHasTheValueThatItIsSortedBy() {
    api.get("entities?q=dark&sort=taggings")
        .expect(200)
        .has(
            "{items: [{type: 'film', id: '1', taggings: 2}, {type: 'film', id: '2', taggings: 1}]}");
    assertThat(
            api.post("search", "{sort: 'taggedAt', expand: 'tags'}")
                .expect(200)
                .texts("/items", "/taggedAt"))
        .hasSize(3)
        .allMatch(time -> time.endsWith("Z"));
    assertThat(
            api.get("taggers?sort=taggings&type=film&order=desc")
                .expect(200)
                .texts("/items", "/taggings"))
        .containsExactly("1", "3");
    api.get("entities?sort=taggings&expand=taggings").refused(400, "invalid-request");
    api.get("facets?roots=true&parent=dark").refused(400, "invalid-request");
  }

  @Test
  void everyReplyWithAnEntityCanHaveItsTaggings() {
    Api own = server.newTenant();
    List<Answer> answers =
        List.of(
            own.post(
                "entities/deal/1/tags?expand=taggings",
                "{tags: ['a'], tagger: 'ann', activateAfter: 'P1D'}"),
            own.put("entities/deal/1/state?expand=taggings", "{}"),
            own.get("entities/deal/1?expand=taggings"));

    answers.forEach(
        answer ->
            assertThat(
                    answer
                        .expect(200)
                        .has("{tags: [], moreTaggings: false}")
                        .texts("/taggings", "/status"))
                .containsExactly("pending"));
    assertThat(own.get("entities?expand=taggings").expect(200).text("/items/0/taggings/0/tagger"))
        .isEqualTo("ann");
    assertThat(
            own.post("lookup?expand=taggings", "{entities: ['deal:1']}")
                .expect(200)
                .text("/items/0/taggings/0/tagger"))
        .isEqualTo("ann");
    own.get("tags/a").has("{pending: 1, parent: null}");
  }

  @Test
  void theScopeKeepsSomeTaggingsOnly() {
    assertThat(api.find("type=film&order=desc")).containsExactly("film:2", "film:1");
    assertThat(api.find("tagger=bob&all=dark&all=funny")).isEmpty();
    assertThat(api.find("tagger=ann&tagger=bob&everyTagger=true")).containsExactly("film:1");
    assertThat(api.find("entity=film:2&entity=film:9")).containsExactly("film:2");
  }

  @Test
  void aPageHasATotalAndTagsOnlyWhenAsked() {
    assertThat(api.get("entities?q=long").json())
        .isEqualTo(Api.json("{items: [{type: 'book', id: '1'}], next: null}"));

    Answer page = api.get("entities?count=true&expand=tags&limit=1").has("{total: 3}");
    assertThat(page.texts("/items/0/tags", "/name")).containsExactly("funny", "long");
  }

  @Test
  void aCursorContinuesItsOwnQuestionAndNoOther() {
    String cursor = api.get("entities?q=dark&limit=1").text("/next");

    assertThat(api.find("q=dark&cursor=" + cursor)).containsExactly("film:2");
    api.get("entities?q=funny&cursor=" + cursor).refused(400, "invalid-cursor");
    for (String list :
        List.of("entities?", "taggers?", "facets?", "tags?", "taggings?by=end&", "/v1/tenants?")) {
      api.get(list + "cursor=%2Fjunk").refused(400, "invalid-cursor");
    }
  }

  @Test
  void aSearchTakesTheSameParametersAndCanFilterAList() {
    assertThat(
            api.post(
                    "search",
                    "{q: 'dark', type: 'film', tagger: ['ann'], order: 'desc', count: true, limit: 1}")
                .has("{total: 2}")
                .entities())
        .containsExactly("film:2");
    assertThat(
            api.post(
                    "search",
                    "{none: ['funny'], among: ['film:9', 'film:1', {type: 'film', id: 2}]}")
                .entities())
        .containsExactly("film:9", "film:2");
    assertThat(
            api.post("search", "{entity: {type: 'film', id: 2}, expand: 'tags'}")
                .each("/tags/0/name"))
        .containsExactly("dark");
    api.post("search", "{among: []}").has("{items: []}");
    api.post("search", "{tags: ['dark']}").refused(400, "invalid-request", "'tags'");
  }

  @Test
  void taggersAreFoundByTheSameFilter() {
    assertThat(api.get("taggers?count=true&order=desc").has("{total: 2}").each("/id"))
        .containsExactly("bob", "ann");
    assertThat(api.get("taggers?entity=film:1&all=funny").each("/id")).containsExactly("ann");
    assertThat(api.get("taggers?entity=film:1&entity=book:1&everyEntity=true").each("/id"))
        .containsExactly("bob");
  }

  @Test
  void facetsCountEntitiesOrTaggings() {
    Answer cloud = api.get("facets").has("{total: 3}");

    assertThat(cloud.each("/name")).containsExactly("dark", "funny", "long");
    assertThat(cloud.each("/count")).containsExactly("2", "2", "1");
    assertThat(api.get("facets?by=taggings&prefix=D").each("/count")).containsExactly("3");
    assertThat(api.get("facets?q=funny&tagger=bob").each("/name")).containsExactly("funny", "long");
    api.get("facets?tagger=ann&tagger=bob&everyTagger=true").has("{total: 1}");
  }

  @Test
  void similarEntitiesComeBestFirst() {
    assertThat(api.get("entities/film/1/similar").entities()).containsExactly("film:2", "book:1");
    api.get("entities/film/1/similar?type=film&limit=5")
        .has("{items: [{type: 'film', id: '2', shared: 1, score: 0.5}]}");
  }

  @Test
  void twoOfAKindAreCompared() {
    api.get("compare?entity=film:1&entity=film:2")
        .has("{score: 0.5, tags: {first: ['funny'], both: ['dark'], second: []}}");
    api.get("compare?tagger=ann&tagger=bob").has("{first: 0, both: 2, second: 1}");
    api.get("compare?tag=dark&tag=funny").has("{first: 1, both: 1, second: 1, tags: null}");
    api.get("compare?tag=dark&tag=funny&tagger=ann").refused(400, "invalid-request");
  }

  @Test
  void taggingsAreListedAndCounted() {
    assertThat(
            api.get("taggings?tag=dark&type=film&order=desc&count=true")
                .has("{total: 3}")
                .each("/tagger"))
        .containsExactly("ann", "bob", "ann");
    api.get("taggings").refused(400, "invalid-request", "need a tag");
  }
}
