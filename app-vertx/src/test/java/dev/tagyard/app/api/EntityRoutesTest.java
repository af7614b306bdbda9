package dev.tagyard.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EntityRoutesTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();

  @Test
  void anUnknownEntityIsEmptyAndReadingItCreatesNoTenant() {
    api.get("entities/DEAL/1")
        .expect(200)
        .has(
            "{type: 'deal', id: '1', tags: [], state: null, updatedAt: null, latestEventId: null}");

    assertThat(api.get("/v1/tenants").each("/id")).doesNotContain(api.tenant());
  }

  @Test
  void anApplyAnswersWithTheEntityAndItsTagsByName() {
    api.post("entities/deal/1/tags", "{tags: ['Won'], tagger: 7}").expect(200);
    Answer entity = api.apply("deal/1", "WON", "Big Deal");

    assertThat(entity.texts("/tags", "/label")).containsExactly("Big Deal", "Won");
    assertThat(entity.texts("/tags", "/taggers")).containsExactly("1", "2");
    assertThat(api.get("taggings?tag=won").each("/tagger")).containsExactly("7", "anonymous");
    assertThat(api.get("entities/deal/1").json()).isEqualTo(entity.json());
  }

  @Test
  void aRefusedApplyCreatesNoneOfItsTags() {
    api.post("tags", "{name: 'parked', entityTypes: ['car']}").expect(201);

    api.post("entities/deal/1/tags", "{tags: ['fresh', 'parked']}")
        .refused(422, "entity-type-not-allowed", "parked");
    api.get("tags/fresh").refused(404, "not-found", "fresh");
  }

  @Test
  void aTagDisplacesTheOthersOfItsGroup() {
    api.post("tags", "{name: 'open', group: 'stage'}").expect(201);
    String closed = api.post("tags", "{name: 'closed', group: 'stage'}").text("/id");
    api.apply("deal/1", "open", "vip");

    assertThat(api.apply("deal/1", closed).texts("/tags", "/name"))
        .containsExactly("closed", "vip");
    api.post("entities/deal/2/tags", "{tags: ['open', 'closed']}").refused(422, "group-conflict");
  }

  @Test
  void replacingAndRemovingCanSpareOtherTaggers() {
    api.post("entities/deal/1/tags", "{tags: ['a', 'b/c'], tagger: 'ann'}").expect(200);
    api.put("entities/deal/1/tags", "{tags: ['a', 'old'], tagger: 'bot'}").expect(200);
    api.put("entities/deal/1/tags", "{tags: ['a'], tagger: 'bot'}").expect(200);
    api.delete("entities/deal/1/tags/a?tagger=ann").expect(200);
    assertThat(api.tagsOf("deal/1")).containsExactly("a", "b/c");

    api.delete("entities/deal/1/tags/b%2Fc").expect(200);
    api.delete("entities/deal/1/tags/never-there").expect(200);
    api.put("entities/deal/1/tags", "{tags: [], tagger: 'bot'}").has("{tags: []}");
  }

  @Test
  void stateIsReplacedMergedAndForgotten() {
    api.put("entities/deal/1/state", "{amount: 5, owner: {name: 'ann', team: 1}}").expect(200);
    api.with("Content-Type", "application/merge-patch+json")
        .patch("entities/deal/1/state", "{amount: null, owner: {team: 2}}")
        .has("{state: {owner: {name: 'ann', team: 2}}}");
    api.apply("deal/1", "a");

    api.delete("entities/deal/1").expect(204);
    api.get("entities/deal/1").has("{tags: [], state: null}");
  }

  @Test
  void everyWriteHonoursIfMatch() {
    String stale = api.apply("deal/1", "a").header("ETag");
    String current = api.apply("deal/1", "b").header("ETag");
    Api behind = api.with("If-Match", stale);

    behind.post("entities/deal/1/tags", "{tags: ['c']}").refused(412, "precondition-failed");
    behind.put("entities/deal/1/tags", "{tags: []}").expect(412);
    behind.delete("entities/deal/1/tags/a").expect(412);
    behind.put("entities/deal/1/state", "{}").expect(412);
    behind.patch("entities/deal/1/state", "{}").expect(412);
    behind.delete("entities/deal/1").expect(412);
    api.with("If-Match", "W/" + current).delete("entities/deal/1").expect(412);
    api.with("If-Match", "no-quotes")
        .delete("entities/deal/1")
        .refused(400, "invalid-request", "If-Match");
    api.with("If-Match", stale + ", " + current).apply("deal/1", "c");
    api.with("If-Match", "*").apply("deal/1", "d");
    assertThat(api.tagsOf("deal/1")).containsExactly("a", "b", "c", "d");
  }

  @Test
  void eventsNameTheActorWhileTheCallerStaysTheTagger() {
    api.with("Tagyard-Actor", "ann@example.test").apply("deal/1", "a");
    api.apply("deal/2", "a");

    Answer events = api.get("events?types=tagging.applied");
    assertThat(events.each("/actorid")).containsExactly("ann@example.test", "anonymous");
    assertThat(events.each("/data/tagger")).containsOnly("anonymous");
  }

  @Test
  void aLookupAnswersInTheOrderAskedHoweverLong() {
    api.apply("deal/999", "a");
    List<String> entities = IntStream.range(0, 1000).mapToObj(n -> "deal:" + (999 - n)).toList();
    String list = entities.stream().collect(Collectors.joining("','", "['", "'"));

    Answer found = api.post("lookup", "{entities: " + list + "]}").expect(200);
    assertThat(found.entities()).isEqualTo(entities);
    assertThat(found.text("/items/0/tags/0/name")).isEqualTo("a");
    assertThat(found.header("Transfer-Encoding")).isEqualTo("chunked");
    api.post("lookup", "{entities: " + list + ", 'deal:more']}").refused(413, "too-large", "1000");
  }

  @Test
  void aBatchReportsEachOperationOnEachEntity() {
    api.post("tags", "{name: 'parked', entityTypes: ['car']}").expect(201);

    Answer results =
        api.post(
            "batch",
            """
            {operations: [
              {op: 'apply', entities: ['car:1', {type: 'car', id: 2}, 'deal:1'], tags: ['parked', 'x']},
              {op: 'remove', entities: ['car:1'], tags: ['parked']},
              {op: 'replace', entities: ['car:2'], tags: ['y']},
              {op: 'state', entities: ['car:2', 'car:3'], state: {km: 9}},
              {op: 'delete', entities: ['car:3']}]}
            """);

    assertThat(results.each("/status"))
        .containsExactly("200", "200", "422", "200", "200", "200", "200", "204");
    assertThat(results.text("/items/2/problem/code")).isEqualTo("entity-type-not-allowed");
    assertThat(api.tagsOf("car/1")).containsExactly("x");
    assertThat(api.get("entities/car/2").has("{state: {km: 9}}").texts("/tags", "/name"))
        .containsExactly("y");
    api.get("entities/car/3").has("{state: null}");
  }

  @Test
  void aMalformedBatchFailsWhole() {
    api.post(
            "batch",
            "{operations: [{op: 'apply', entities: ['a:1'], tags: ['x']}, {op: 'delete', entities: ['a:1'], tags: []}]}")
        .refused(400, "invalid-request", "operations[1].tags");

    assertThat(api.tagsOf("a/1")).isEmpty();
  }

  @Test
  void whatIsStoredHasLimitsToo() {
    api.put("entities/deal/1/state", "{a: '" + "x".repeat(32 * 1024) + "'}")
        .refused(422, "limit-exceeded", "32768");
    api.post("entities/deal/1/tags", "{tags: ['a'], metadata: {a: '" + "x".repeat(4096) + "'}}")
        .refused(422, "limit-exceeded", "4096");
    api.post("entities/deal/1/tags", "{tags: [" + "'a',".repeat(2000) + "'a']}")
        .refused(413, "too-large", "2000");
  }

  @Test
  void removingATaggerIsAJob() {
    api.post("entities/deal/1/tags", "{tags: ['a', 'b'], tagger: 'team/bot'}").expect(200);
    api.apply("deal/1", "b");

    api.finish(api.delete("taggers/team%2Fbot"));
    assertThat(api.tagsOf("deal/1")).containsExactly("b");
  }
}
