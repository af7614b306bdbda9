package dev.tagyard.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TokenVerifierTest {
  @AutoClose static final Issuer issuer = new Issuer();

  @AutoClose
  static final TestServer server =
      TestServer.start(
          "auth: {jwt: {issuer: idp, audience: tagyard, jwksUrl: '%s', claims: {role: /realm/roles, tenants: 'https://crm.example/orgs'}}}"
              .formatted(issuer.url()));

  private final Api api = server.tenant("acme");

  /** The server forgets the keys that it has, and may fetch them again. */
  @BeforeEach
  void startAfresh() {
    issuer.publish(Issuer.FIRST.jwk());
    server.clock().advance(Duration.ofDays(1));
  }

  @Test
  void aTokenGivesItsNameItsHighestRoleAndItsTenants() {
    // The first call waits for the keys, and its body must wait with it.
    Api ann =
        as(
            Issuer.FIRST,
            "{aud: ['other', 'tagyard'], realm: {roles: ['reader', 'tagger', 'owner', 'open']}}");
    ann.apply("doc/1", "a");

    ann.get("/v1/me").has("{name: 'ann', role: 'tagger', tenants: ['acme']}");
    assertThat(ann.get("taggers").each("/id")).containsExactly("ann");
    ann.get("/v1/tenants/other/tags").refused(403, "forbidden");
    as(Issuer.FIRST, "{realm: {roles: 'open'}}")
        .get("/v1/me")
        .refused(403, "forbidden", "/realm/roles");
    as(Issuer.FIRST, "{realm: {roles: 'sales admin'}}").get("/v1/me").refused(403, "forbidden");
    as(Issuer.FIRST, "{'https://crm.example/orgs': null}").get("tags").refused(403, "forbidden");
  }

  @Test
  void aTokenWithAWrongOrMissingClaimIsRefused() {
    for (String change :
        List.of(
            "{iss: 'other'}",
            "{iss: null}",
            "{aud: 'other'}",
            "{aud: null}",
            "{aud: []}",
            "{exp: null}",
            "{exp: 1}",
            "{exp: -1e30}",
            "{exp: 'never'}",
            "{nbf: 99999999999}",
            "{sub: null}",
            "{sub: 'rule:x'}")) {
      assertThat(as(Issuer.FIRST, change).get("/v1/me").status()).as(change).isEqualTo(401);
    }
  }

  @Test
  void onlyTheIssuersPrivateKeySignsEvenIfItPublishesNoneOrASharedSecret()
      throws GeneralSecurityException {
    String payload = Issuer.part(claims("{}").toString());
    String unsigned = Issuer.part("{alg: 'none'}") + "." + payload;
    String genuine = Issuer.FIRST.sign(claims("{sub: 'bob'}"));
    byte[] shared = new byte[32];
    List<String> forged =
        List.of(
            unsigned,
            unsigned + ".",
            unsigned + ".AAAA",
            "a.b.c",
            genuine.replaceFirst("\\..*\\.", "." + payload + "."),
            new Issuer.Key("first", Issuer.SECOND.pair()).sign(claims("{}")),
            keyed(Issuer.FIRST.pair().getPublic().getEncoded(), payload),
            keyed(shared, payload));

    for (String jwk :
        List.of(
            Issuer.FIRST.jwk(),
            "",
            "{kty: 'oct', alg: 'HS256', k: '" + Issuer.encode(shared) + "'}")) {
      startAfresh();
      issuer.publish(jwk);
      for (String token : forged) {
        assertThat(Keys.bearing(token, api).get("/v1/me").refused(401, "unauthenticated").body())
            .doesNotContain(payload);
      }
    }
  }

  @Test
  void aNewKeyWorksAtOnceAndTheRetiredOneStops() {
    Api old = as(Issuer.FIRST, "{}");
    old.get("/v1/me").expect(200);

    issuer.publish(Issuer.SECOND.jwk());

    as(Issuer.SECOND, "{}").get("/v1/me").expect(200);
    old.get("/v1/me").refused(401, "unauthenticated");
  }

  @Test
  void aWithdrawnKeyStopsWithinMinutesThoughNoNewOneIsSeen() {
    Api ann = as(Issuer.FIRST, "{}");
    ann.get("/v1/me").expect(200);

    issuer.publish(Issuer.SECOND.jwk());
    server.clock().advance(Duration.ofMinutes(6));

    await().atMost(Duration.ofSeconds(60)).until(() -> ann.get("/v1/me").status() == 401);
  }

  @Test
  void unknownKeysCannotFloodTheIssuer() {
    int before = issuer.fetches();
    for (int i = 0; i < 10; i++) {
      as(new Issuer.Key("key-" + i, Issuer.SECOND.pair()), "{}").get("/v1/me").expect(401);
    }
    assertThat(issuer.fetches() - before).isEqualTo(3);

    server.clock().advance(Duration.ofSeconds(10));
    as(Issuer.SECOND, "{}").get("/v1/me").expect(401);
    as(Issuer.SECOND, "{}").get("/v1/me").expect(401);
    assertThat(issuer.fetches() - before).isEqualTo(4);
  }

  @Test
  void keysOutlastABrokenIssuerForAnHour() {
    Api ann = as(Issuer.FIRST, "{}");
    ann.get("/v1/me").expect(200);

    issuer.breakDown();
    server.clock().advance(Duration.ofMinutes(59));
    ann.get("/v1/me").expect(200);
    server.clock().advance(Duration.ofMinutes(2));
    ann.post("entities/doc/1/tags", "{tags: ['a']}").refused(503, "store-unavailable", "keys");

    issuer.publish(Issuer.FIRST.jwk());
    ann.get("/v1/me").expect(200);
  }

  @Test
  void anExpiredTokenEndsItsStreamAndItsLongPoll() {
    Api ann = as(Issuer.FIRST, "{exp: " + (server.clock().instant().getEpochSecond() + 1) + "}");
    server.clock().advance(Duration.ofMillis(900));

    ann.get("events/stream").expect(200);
    assertThat(
            CompletableFuture.supplyAsync(() -> ann.get("events?types=rule.*&wait=PT60S").status()))
        .succeedsWithin(Duration.ofSeconds(50))
        .isEqualTo(200);

    server.clock().advance(Duration.ofMillis(100));
    ann.get("events").refused(401, "unauthenticated", "expired");
  }

  private Api as(Issuer.Key key, String changes) {
    return Keys.bearing(key.sign(claims(changes)), api);
  }

  /** Good claims, with some changed. A null removes one. */
  private static JsonNode claims(String changes) {
    var claims =
        (ObjectNode)
            Api.json(
                "{iss: 'idp', aud: 'tagyard', sub: 'ann', realm: {roles: 'writer'}, 'https://crm.example/orgs': 'acme'}");
    claims.put("exp", server.clock().instant().plus(Duration.ofDays(30)).getEpochSecond());
    claims.setAll((ObjectNode) Api.json(changes));
    return claims.removeNulls();
  }

  private static String keyed(byte[] secret, String payload) throws GeneralSecurityException {
    String content = Issuer.part("{alg: 'HS256'}") + "." + payload;
    var mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(secret, "HmacSHA256"));
    return content + "." + Issuer.encode(mac.doFinal(content.getBytes(UTF_8)));
  }
}
