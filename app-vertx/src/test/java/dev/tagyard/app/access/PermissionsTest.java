package dev.tagyard.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PermissionsTest {
  @AutoClose
  static final TestServer server =
      TestServer.start(
          Stream.of(
                  Keys.entry("rae", "reader", "'*'"),
                  Keys.entry("tom", "tagger", "'*'"),
                  Keys.entry("wes", "writer", "'*'"),
                  Keys.entry("ada", "admin", "'*'"),
                  Keys.entry("eve", "admin", "rival"))
              .collect(joining(", ", "auth: {keys: [", "]}")));

  private final Api nobody = server.newTenant();
  private final Api reader = Keys.as("rae", nobody);
  private final Api tagger = Keys.as("tom", nobody);
  private final Api writer = Keys.as("wes", nobody);
  private final Api admin = Keys.as("ada", nobody);

  @Test
  void aCallerLearnsWhoItIs() {
    Keys.as("eve", nobody)
        .get("/v1/me")
        .expect(200)
        .has("{name: 'eve', role: 'admin', tenants: ['rival']}");
    nobody
        .with("Authorization", "bearer secret-rae")
        .get("/v1/me")
        .has("{name: 'rae', tenants: ['*']}");
  }

  @Test
  void aRefusalAsksForCredentialsAndRepeatsNone() {
    for (String sent :
        List.of(
            "Bearer hunter2",
            "Basic hunter2",
            "hunter2",
            "Bearer",
            "Bearer " + ApiKeys.digest("secret-ada"))) {
      Answer refusal =
          nobody.with("Authorization", sent).get("/v1/me").refused(401, "unauthenticated");
      assertThat(refusal.header("WWW-Authenticate")).isEqualTo("Bearer");
      assertThat(refusal.body()).doesNotContain("hunter2");
    }
  }

  @Test
  void belowAWriterNoReplyHoldsState() {
    writer.put("entities/doc/1/state", "{salary: 98765.25}").has("{state: {salary: 98765.25}}");
    writer.apply("doc/1", "a");
    assertThat(writer.post("lookup", "{entities: ['doc:1']}").body()).contains("98765.25");

    assertThat(
            List.of(
                reader.get("entities/doc/1"),
                reader.post("lookup", "{entities: ['doc:1']}"),
                reader.get("entities?expand=tags"),
                reader.post("search", "{among: ['doc:1'], expand: 'tags'}"),
                reader.get("events"),
                reader.get("entities/doc/1/history"),
                tagger.apply("doc/1", "b"),
                tagger.put("entities/doc/1/tags", "{tags: ['c']}"),
                tagger.delete("entities/doc/1/tags/c")))
        .allSatisfy(answer -> assertThat(answer.expect(200).body()).doesNotContain("98765.25"));
  }

  @Test
  void thePastShowsAReaderNoMoreThanTheFeedDoes() {
    writer.put("entities/doc/1/state", "{salary: 98765.25}").expect(200);
    writer.post("entities/doc/1/tags", "{tags: ['a'], metadata: {n: 1}}").expect(200);
    writer.post("entities/doc/1/tags", "{tags: ['a'], metadata: {n: 2}}").expect(200);
    writer.apply("doc/2", "a");
    Answer feed = reader.get("events?entity=doc:1").expect(200);
    List<JsonNode> newestFirst = new ArrayList<>();
    feed.json().path("items").forEach(event -> newestFirst.add(0, event));

    assertThat(reader.get("entities/doc/1/history").expect(200).json().path("items"))
        .hasSize(3)
        .containsExactlyElementsOf(newestFirst);
    Answer then = reader.get("entities/doc/1?asOf=" + feed.text("/items/2/time")).expect(200);
    assertThat(then.texts("/tags", "/name")).containsExactly("a");
    assertThat(then.body()).doesNotContain("98765.25");
  }

  @Test
  void aTaggerAppliesAndRemovesOnlyItsOwn() {
    writer.post("entities/doc/1/tags", "{tags: ['a'], tagger: 'ann'}").expect(200);
    tagger.post("entities/doc/1/tags", "{tags: ['a'], tagger: 'tom'}").expect(200);

    tagger
        .post("entities/doc/1/tags", "{tags: ['b'], tagger: 'ann'}")
        .refused(403, "forbidden", "'ann'");
    tagger.put("entities/doc/1/tags", "{tags: [], tagger: 'ann'}").refused(403, "forbidden");
    tagger.delete("entities/doc/1/tags/a?tagger=ann").refused(403, "forbidden");
    assertThat(taggers()).containsExactly("ann", "tom");

    tagger.delete("entities/doc/1/tags/a").expect(200);
    assertThat(taggers()).containsExactly("ann");
    writer.delete("entities/doc/1/tags/a").expect(200);
    assertThat(taggers()).isEmpty();
  }

  @Test
  void aBatchGivesATaggerNoMoreThanSingleCallsDo() {
    writer.post("entities/doc/1/tags", "{tags: ['a'], tagger: 'ann'}").expect(200);

    Answer batch =
        tagger.post(
            "batch",
            """
            {operations: [
              {op: 'apply', entities: ['doc:1', 'doc:2'], tags: ['b'], tagger: 'ann'},
              {op: 'apply', entities: ['doc:1', 'doc:3'], tags: ['a']},
              {op: 'replace', entities: ['doc:1'], tags: [], tagger: 'ann'},
              {op: 'remove', entities: ['doc:1'], tags: ['a'], tagger: 'ann'},
              {op: 'remove', entities: ['doc:1'], tags: ['a']},
              {op: 'state', entities: ['doc:1'], state: {a: 1}},
              {op: 'delete', entities: ['doc:1']}]}
            """);

    assertThat(batch.each("/status"))
        .containsExactly("403", "403", "200", "200", "403", "403", "200", "403", "403");
    assertThat(batch.each("/entity/id")).startsWith("1", "2", "1", "3");
    assertThat(writer.get("taggings?tag=a").each("/tagger")).containsExactly("ann", "tom");
    assertThat(writer.get("entities/doc/1").has("{state: null}").texts("/tags", "/taggers"))
        .containsExactly("1");
    assertThat(
            tagger
                .post("batch", "{operations: [{op: 'delete', entities: ['doc:1']}]}")
                .each("/status"))
        .containsExactly("403");
  }

  @Test
  void onlyAWriterNamesAnActor() {
    tagger
        .with("Tagyard-Actor", "ann")
        .post("entities/doc/1/tags", "{tags: ['a']}")
        .refused(403, "forbidden", "Tagyard-Actor");
    writer.with("Tagyard-Actor", "ann").apply("doc/1", "a");
    tagger.apply("doc/1", "a");

    Answer events = reader.get("events?types=tagging.applied");
    assertThat(events.each("/actorid")).containsExactly("ann", "tom");
    assertThat(events.each("/data/tagger")).containsExactly("wes", "tom");
  }

  @Test
  void anImportStaysInItsTenantAndOnlyAnAdminRestoresABackup() {
    byte[] rows =
        ("tenant,entity_type,entity_id,tag\nvictim,doc,1,a\n" + nobody.tenant() + ",doc,1,a\n")
            .getBytes(UTF_8);
    writer.with("Content-Type", "text/csv").send("POST", "import", rows).expect(200);
    assertThat(Keys.as("ada", server.tenant("victim")).tagsOf("doc/1")).isEmpty();
    assertThat(taggers()).containsExactly("wes");

    byte[] backup = admin.get("export").expect(200).body().getBytes(UTF_8);
    Api empty = server.newTenant().with("Content-Type", "application/x-ndjson");
    Keys.as("wes", empty).send("POST", "import", backup).refused(403, "forbidden");
    Keys.as("ada", empty).send("POST", "import", backup).expect(200);
  }

  @Test
  void anotherTenantsCursorsAndIdsOpenNothing() {
    writer.apply("doc/1", "a");
    writer.apply("doc/2", "a");
    String cursor = Api.escape(reader.get("entities?limit=1").text("/next"));
    String tag = reader.get("tags/a").text("/id");
    String job = writer.delete("taggers/ann").expect(202).text("/id");
    Api rival = Keys.as("eve", server.tenant("rival"));

    rival.get("entities?limit=1&cursor=" + cursor).refused(400, "invalid-cursor");
    rival.get("jobs/" + job).refused(404, "not-found");
    rival.get("/v1/system/jobs/" + job).refused(403, "forbidden");
    rival.get("tags/" + tag).refused(404, "not-found");
    assertThat(rival.find("all=" + tag)).isEmpty();
    Keys.as("eve", nobody).get("events/stream").refused(403, "forbidden");
    for (String disguise : List.of("*", "_system", "RIVAL", "rival%2F..%2F" + nobody.tenant())) {
      Keys.as("eve", server.tenant(disguise)).get("tags").refused(403, "forbidden");
    }
  }

  @Test
  void cancellingAJobTakesTheRoleThatStartsIt() {
    writer.apply("doc/1", "a");
    Answer bulk = writer.post("bulk", "{filter: {}, op: 'remove', tags: ['a']}").expect(202);
    writer.finish(bulk);
    String undo = admin.post("undo", "{job: '" + bulk.text("/id") + "'}").expect(202).text("/id");

    writer.delete("jobs/" + bulk.text("/id")).expect(200).has("{status: 'done', changed: 1}");
    writer.delete("jobs/" + undo).refused(403, "forbidden", "admin");
    admin.delete("jobs/" + undo).expect(200);
  }

  @Test
  void onlyAnAdminErases() {
    writer.apply("doc/secret", "a");
    for (String path : List.of("entities/doc/secret", "taggers/wes")) {
      for (Api caller : List.of(reader, tagger, writer, Keys.as("eve", nobody))) {
        caller.delete(path + "?erase=true").refused(403, "forbidden");
      }
      admin.delete(path + "?erase=yes").refused(400, "invalid-request", "erase");
    }
    assertThat(reader.tagsOf("doc/secret")).containsExactly("a");
    writer.delete("entities/doc/other?erase=false").expect(204);

    admin.finish(admin.delete("entities/doc/secret?erase=true").has("{kind: 'erase-entity'}"));
    admin.finish(admin.delete("taggers/wes?erase=true").has("{kind: 'erase-tagger'}"));

    assertThat(reader.get("events").body()).contains("redacted").doesNotContain("secret", "wes");
  }

  private List<String> taggers() {
    return reader.get("taggers").expect(200).each("/id");
  }
}
