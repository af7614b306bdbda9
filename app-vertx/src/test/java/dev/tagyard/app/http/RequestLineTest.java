package dev.tagyard.app.http;

import static dev.tagyard.app.testing.Api.escape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestLineTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();

  @ParameterizedTest
  @ValueSource(
      strings = {"a/b", "a+b", "a b", "a;b=c", "100%", "%2F", "a?b#c", "...", "a:b", "é😀", "tags"})
  void anIdInAPathComesBackUnchanged(String id) {
    assertThat(api.apply("doc/" + escape(id), "a").text("/id")).isEqualTo(id);
    assertThat(api.find("entity=" + escape("doc:" + id))).containsExactly("doc:" + id);
  }

  @Test
  void plusIsAPlusInAPathAndASpaceInAQueryWhereSemicolonSeparatesNothing() {
    api.apply("doc/1", "C++", "a;b", "x y");

    api.get("tags/c++").has("{label: 'C++'}");
    assertThat(api.find("all=a;b&all=x+y&all=c%2B%2B")).containsExactly("doc:1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/tags/..",
        "/tags/%2e%2E",
        "/tags/.",
        "/tags/a/..",
        "/tags/a/../..",
        "/",
        "//",
        "/tags/"
      })
  void aDotOrEmptySegmentNeverLeadsToAnotherRoute(String tail) throws IOException {
    api.apply("doc/1", "a");

    assertThat(raw("DELETE " + api.uri("entities/doc/1").getPath() + tail).status()).isIn(400, 404);
    assertThat(api.tagsOf("doc/1")).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({
    "entities/doc/%FF, not UTF-8",
    "entities/doc/%ED%A0%80, not UTF-8",
    "entities/doc/\u00ff, not UTF-8",
    "entities/doc/100%, broken escape",
    "entities/doc/%zz, broken escape",
    "entities/doc/a%00, U+0000",
    "entities/9/a, entity type '9'",
    "entities?q=%C3, not UTF-8",
    "entities?q=5%, broken escape",
    "entities?q=a b, not valid HTTP",
    "entities?limit=0, limit cannot be 0",
    "entities?limit=99999999999, limit cannot be '99999999999'",
    "entities?limit=1&limit=2, limit is given 2 times",
    "entities?count=yes, count cannot be 'yes'",
    "entities?order=up, order cannot be 'up'",
    "entities?expand=state, expand cannot be 'state'",
    "entities?tag=a, parameter 'tag' is unknown",
    "entities/doc/1?id=2, parameter 'id' is unknown",
    "taggings?by=end&from=yesterday, from 'yesterday' is not a time",
    "events?after=-1, after",
    "events?wait=20, wait '20' is not a duration",
    "compare?tag=a, twice",
  })
  void aMalformedPathOrQueryIsRefusedWithItsCause(String target, String cause) throws IOException {
    raw("GET /v1/tenants/acme/" + target).refused(400, "invalid-request", cause);
  }

  @Test
  void unescapedUtf8IsReadAsUtf8() throws IOException {
    raw("GET /v1/tenants/acme/entities/doc/\u00c3\u00a9").has("{id: 'é'}");
  }

  @Test
  void theReservedTenantCannotBeNamed() {
    api.get("/v1/tenants/_system/tags").refused(400, "invalid-request", "tenant '_system'");
  }

  @Test
  void anUnknownPathOrMethodSaysWhatExists() {
    api.get("nothing").refused(404, "not-found", "/docs");
    assertThat(api.delete("policy").refused(405, "method-not-allowed").header("Allow"))
        .isEqualTo("GET, PUT");
  }

  @Test
  void aRequestWithoutAHostIsAProblemToo() throws IOException {
    try (var connection = new RawConnection(server.url())) {
      connection
          .write("GET /health/live HTTP/1.1\r\n\r\n")
          .read()
          .refused(400, "invalid-request", "Host");
    }
  }

  @Test
  void theLargestConditionFitsInAUrlAndOneMoreNameIsRefused() {
    List<String> names = IntStream.range(1000, 1256).mapToObj(n -> n + "é".repeat(254)).toList();
    api.apply("doc/1", names.get(255));
    String query =
        names.stream().map(name -> "any=" + escape(name)).collect(Collectors.joining("&"));

    assertThat(api.find(query)).containsExactly("doc:1");
    api.get("entities?" + query + "&any=more").refused(413, "too-large", "256");
  }

  @Test
  void aLongerUrlOrHeaderIsRefusedWithTheLimit() throws IOException {
    raw("GET /?" + "x".repeat(448 * 1024)).refused(413, "too-large", "URL");
    api.with("X-Padding", "x".repeat(33 * 1024)).get("tags").refused(413, "too-large", "headers");
  }

  private static Answer raw(String line) throws IOException {
    try (var connection = new RawConnection(server.url())) {
      return connection.begin(line).read();
    }
  }

  @Test
  void pagesAndHealthAnswerHeadAndIgnoreAQuery() throws IOException {
    for (String path : List.of("/", "/docs", "/health/ready")) {
      api.get(path + "?utm_source=mail").expect(200);
      try (var connection = new RawConnection(server.url())) {
        connection.begin("HEAD " + path, "Connection: close").read().expect(200);
      }
    }
    api.get("tags?utm_source=mail").refused(400, "invalid-request", "utm_source");
  }
}
