package dev.tagyard.app.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginPolicyTest {
  private static final String CRM = "https://crm.example";

  @AutoClose
  static final TestServer open = TestServer.start("cors: {origins: ['https://CRM.example:443/']}");

  @AutoClose
  static final TestServer guarded =
      TestServer.start(
          "cors: {origins: ['"
              + CRM
              + "']}\nauth: {keys: ["
              + Keys.entry("ada", "admin", "'*'")
              + "]}");

  @Test
  void withoutAuthOnlyTheServersOwnPagesAndListedOnesMayCall() {
    Api api = open.newTenant();
    for (String origin :
        List.of("https://evil.example", "null", "http://127.0.0.1:1", CRM + ".evil.example")) {
      api.with("Origin", origin)
          .post("entities/doc/1/tags", "{tags: ['evil']}")
          .refused(403, "forbidden", "cors.origins");
    }
    api.with("Origin", open.url().toString()).apply("doc/1", "own");
    api.with("Origin", CRM).apply("doc/1", "listed");

    assertThat(api.tagsOf("doc/1")).containsExactly("listed", "own");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8080, 200",
    "127.0.0.1, 200",
    "[::1]:80, 200",
    "evil.example:8080, 403",
    "localhost.evil.example, 403",
    "127.0.0.1.evil.example, 403"
  })
  void withoutAuthANameThatWasPointedAtLoopbackIsRefused(String host, int status)
      throws IOException {
    assertThat(statusFor(open, host)).isEqualTo(status);
    assertThat(statusFor(guarded, host)).isEqualTo(200);
  }

  @Test
  void aListedOriginPassesPreflightAndCanReadEvenARefusal() throws IOException {
    try (var connection = new RawConnection(guarded.url())) {
      Answer preflight =
          connection
              .begin(
                  "OPTIONS /v1/tenants/a/policy",
                  "Origin: " + CRM,
                  "Access-Control-Request-Method: PUT")
              .read()
              .expect(204);
      assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo(CRM);
      assertThat(preflight.header("Access-Control-Allow-Methods")).contains("PUT");
      assertThat(preflight.header("Access-Control-Allow-Headers"))
          .contains("Authorization", "If-Match", "Idempotency-Key");
      connection
          .begin(
              "OPTIONS /v1/me",
              "Origin: https://evil.example",
              "Access-Control-Request-Method: GET")
          .read()
          .expect(403);
    }
    Answer refusal = guarded.newTenant().with("Origin", CRM).get("/v1/me").expect(401);
    assertThat(refusal.header("Access-Control-Allow-Origin")).isEqualTo(CRM);
    assertThat(refusal.header("Access-Control-Expose-Headers")).contains("ETag", "Retry-After");
    assertThat(refusal.header("Vary")).isEqualToIgnoringCase("Origin");
  }

  @Test
  void withAuthAnotherOriginIsServedButItsPageCannotReadTheReply() {
    Answer answer =
        Keys.as("ada", guarded.newTenant())
            .with("Origin", "https://proxy.example")
            .get("/v1/me")
            .expect(200);

    assertThat(answer.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
  }

  @Test
  void withAuthEveryOriginCanBeListed() {
    try (var server =
        TestServer.start(
            "cors: {origins: ['*']}\nauth: {keys: [" + Keys.entry("ada", "admin", "") + "]}")) {
      assertThat(
              server
                  .newTenant()
                  .with("Origin", CRM)
                  .get("/v1/me")
                  .header("Access-Control-Allow-Origin"))
          .isEqualTo("*");
    }
  }

  private static int statusFor(TestServer server, String host) throws IOException {
    try (var connection = new RawConnection(server.url())) {
      return connection
          .write(
              "GET /v1/me HTTP/1.1\r\nHost: "
                  + host
                  + "\r\nAuthorization: Bearer secret-ada\r\n\r\n")
          .read()
          .status();
    }
  }
}
