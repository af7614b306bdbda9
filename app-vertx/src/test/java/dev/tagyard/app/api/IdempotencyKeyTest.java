package dev.tagyard.app.api;

import static dev.tagyard.app.http.Route.ENTITY;
import static dev.tagyard.app.http.Route.SYSTEM;
import static dev.tagyard.app.http.Route.TENANT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.access.Keys;
import dev.tagyard.app.docs.OpenApi;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every route that writes to its {@code Idempotency-Key}. */
class IdempotencyKeyTest {
  private static final String KEY = "Idempotency-Key";
  private static final String REUSED = "idempotency-key-reused";
  private static final String DEAL = "entities/deal/1";
  private static final String BULK = "{filter: {}, op: 'apply', tags: ['cold']}";

  /** Paused, so that nothing is ever sent to it. */
  private static final String WEBHOOK = "{url: 'http://127.0.0.1:9/', paused: true}";

  private static final Set<String> WITHOUT_A_KEY =
      Set.of(
          "POST " + TENANT + "/import",
          "POST " + TENANT + "/import/preview",
          "POST " + TENANT + "/lookup",
          "POST " + TENANT + "/search",
          "POST " + TENANT + "/rule-previews");

  @AutoClose
  static final TestServer server =
      TestServer.start(
          "webhooks: {allowHosts: ['127.0.0.1']}\nauth: {keys: [%s, %s]}"
              .formatted(Keys.entry("ann", "admin", "'*'"), Keys.entry("bob", "admin", "'*'")));

  private final Api api = Keys.as("ann", server.newTenant());

  /** A call to a route, in a tenant where deal 1 has the tags hot and warm. */
  record Write(String method, String route, Function<Api, String> path, String body) {
    Write(String method, String route, String path, String body) {
      this(method, route, api -> path, body);
    }

    @Override
    public String toString() {
      return method + " " + route;
    }
  }

  static List<Write> writes() {
    List<Write> writes = new ArrayList<>();
    writes.add(
        new Write("POST", ENTITY + "/tags", DEAL + "/tags", "{tags: ['a'], activeFor: 'P1D'}"));
    writes.add(new Write("PUT", ENTITY + "/tags", DEAL + "/tags", "{tags: ['a']}"));
    writes.add(new Write("DELETE", ENTITY + "/tags/{tag}", DEAL + "/tags/hot", ""));
    writes.add(new Write("PUT", ENTITY + "/state", DEAL + "/state", "{a: 1}"));
    writes.add(new Write("PATCH", ENTITY + "/state", DEAL + "/state", "{a: 1}"));
    writes.add(new Write("DELETE", ENTITY, DEAL, ""));
    writes.add(new Write("DELETE", ENTITY, DEAL + "?erase=true", ""));
    writes.add(
        new Write(
            "POST",
            TENANT + "/batch",
            "batch",
            "{operations: [{op: 'apply', entities: ['deal:1'], tags: ['a'], activeFor: 'P1D'}]}"));
    writes.add(new Write("DELETE", TENANT + "/taggers/{id}", "taggers/ann", ""));
    writes.add(new Write("DELETE", TENANT + "/taggers/{id}", "taggers/ann?erase=true", ""));
    writes.add(new Write("DELETE", TENANT + "/tags/{tag}", "tags/hot", ""));
    writes.add(new Write("POST", TENANT + "/tags/{tag}/merge", "tags/hot/merge", "{into: 'warm'}"));
    writes.add(new Write("PUT", TENANT + "/policy", "policy", "{maxTags: 50}"));
    writes.add(new Write("DELETE", TENANT, api -> "/v1/tenants/" + api.tenant(), ""));
    writes.add(new Write("POST", TENANT + "/bulk", "bulk", BULK));
    writes.add(
        new Write(
            "DELETE", TENANT + "/jobs/{id}", api -> finished(api, api.post("bulk", BULK)), ""));
    writes.add(new Write("POST", TENANT + "/undo", "undo", "{actor: 'ann', from: '2030-01-01'}"));
    writes.addAll(writesUnder(TENANT, ""));
    writes.addAll(writesUnder(SYSTEM, SYSTEM + "/"));
    return writes;
  }

  private static List<Write> writesUnder(String owner, String prefix) {
    Function<Api, String> tag =
        api ->
            api.post(prefix + "tags", "{name: 'for-%s'}".formatted(api.tenant()))
                .header("Location");
    Function<Api, String> webhook =
        api -> api.post(prefix + "webhooks", WEBHOOK).header("Location");
    String rule = "{when: 'state.b == 1', apply: 'for-TENANT'}";
    Function<Api, String> newRule = tag.andThen(created -> prefix + "rules/r" + UUID.randomUUID());
    Function<Api, String> savedRule =
        api -> {
          String path = newRule.apply(api);
          api.finish(api.put(path, rule.replace("TENANT", api.tenant())));
          return path;
        };
    return List.of(
        new Write("POST", owner + "/tags", prefix + "tags", "{name: 'for-TENANT'}"),
        new Write("PATCH", owner + "/tags/{tag}", tag, "{color: '#ff0000'}"),
        new Write("PUT", owner + "/rules/{name}", newRule, rule),
        new Write("DELETE", owner + "/rules/{name}", savedRule, ""),
        new Write("POST", owner + "/webhooks", prefix + "webhooks", WEBHOOK),
        new Write("PATCH", owner + "/webhooks/{id}", webhook, "{types: ['tag.*']}"),
        new Write("DELETE", owner + "/webhooks/{id}", webhook, ""));
  }

  @Test
  void everyRouteThatWritesIsTriedHere() {
    Stream<String> routes =
        server.app().routes().stream()
            .map(route -> route.method() + " " + route.path())
            .filter(route -> !route.startsWith("GET ") && !WITHOUT_A_KEY.contains(route));

    assertThat(routes).hasSameElementsAs(writes().stream().map(Write::toString).toList());
  }

  @Test
  void theDescriptionOffersAKeyOnExactlyThoseRoutes() {
    List<String> described = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : OpenApi.document().get("paths").properties()) {
      path.getValue().properties().stream()
          .filter(operation -> operation.getValue().toString().contains("/idempotencyKey"))
          .forEach(
              operation ->
                  described.add(operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }

    assertThat(described).hasSameElementsAs(writes().stream().map(Write::toString).toList());
  }

  @ParameterizedTest
  @MethodSource("writes")
  void aRepeatChangesNothingAndTheKeyServesNoOtherRequest(Write write) {
    api.apply("deal/1", "hot", "warm");
    String path = write.path().apply(api);
    String loose = write.body().replace("TENANT", api.tenant());
    byte[] body = loose.isEmpty() ? new byte[0] : Api.json(loose).toString().getBytes(UTF_8);
    Api keyed = api.with(KEY, api.tenant());

    Answer first = keyed.send(write.method(), path, body);
    assertThat(first.status()).as(first.body()).isBetween(200, 204);
    if (first.status() == 202) {
      api.finish(first);
    }
    keyed.with("Tagyard-Actor", "cy").send(write.method(), path, body).refused(422, REUSED);

    // A write that ran again would undo one of these.
    server.clock().advance(Duration.ofSeconds(1));
    api.put(DEAL + "/tags", "{tags: ['hot', 'warm']}").expect(200);
    api.put(DEAL + "/state", "{a: 2}").expect(200);
    api.put("policy", "{maxTags: 60}").expect(200);
    String head = api.get("events").text("/head");
    Answer again = keyed.send(write.method(), path, body).expect(first.status());

    assertThat(identityOf(again)).isEqualTo(identityOf(first));
    assertThat(api.get("events").text("/head")).isEqualTo(head);
  }

  @Test
  void eachCallerAndTenantHasItsOwnKeys() {
    Api keyed = api.with(KEY, "k");
    keyed.apply("deal/1", "a");

    Keys.as("bob", keyed).with("Tagyard-Actor", "ann").apply("deal/1", "b");
    Keys.as("ann", server.newTenant()).with(KEY, "k").apply("deal/1", "c");

    keyed.post(DEAL + "/tags", "{tags: ['b']}").refused(422, REUSED);
    assertThat(api.tagsOf("deal/1")).containsExactly("a", "b");
  }

  @Test
  void theSameRequestMayBeSpelledDifferentlyButKeepsItsPrecondition() {
    Api keyed = api.with(KEY, "k");
    keyed.put(DEAL + "/state", "{a: 1, b: {c: 2, d: 3}}").expect(200);

    keyed.put(DEAL + "/state", "{b: {d: 3, c: 2}, a: 1}").expect(200);
    keyed
        .with("If-Match", "\"x\"")
        .put(DEAL + "/state", "{a: 1, b: {c: 2, d: 3}}")
        .refused(422, REUSED);
  }

  @Test
  void aKeyHasFromOneTo255Characters() {
    api.with(KEY, "k".repeat(255)).apply("deal/1", "a");

    api.with(KEY, "k".repeat(256)).delete(DEAL).refused(400, "invalid-request", "256", "255");
    api.with(KEY, "").delete(DEAL).refused(400, "invalid-request", "empty");
    assertThat(api.tagsOf("deal/1")).containsExactly("a");
  }

  private static String finished(Api api, Answer job) {
    api.finish(job);
    return job.header("Location");
  }

  private static List<String> identityOf(Answer answer) {
    return answer.body().isEmpty()
        ? List.of()
        : List.of(
            answer.headers().firstValue("Location").orElse(""),
            answer.json().path("id").asText(),
            answer.json().path("secret").asText());
  }
}
