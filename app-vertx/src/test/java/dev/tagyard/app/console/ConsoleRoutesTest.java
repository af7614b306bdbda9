package dev.tagyard.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ConsoleRoutesTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();

  @Test
  void thePageMayLoadOnlyThisServersFilesAndNothingInline() {
    assertThat(api.get("/").expect(200).header("Content-Security-Policy"))
        .contains("default-src 'none'", "script-src 'self';", "require-trusted-types-for")
        .doesNotContain("unsafe", "*", "http");
  }

  @Test
  void everyFileThatThePageReachesIsServed() {
    Pattern reference = Pattern.compile("(?:href=|src=|from )\"((?:console|\\.\\.?)/[^\"]+)\"");
    Set<URI> seen = new HashSet<>();
    Deque<URI> waiting = new ArrayDeque<>(List.of(URI.create("/")));
    while (!waiting.isEmpty()) {
      URI file = waiting.remove();
      String code =
          api.get(file.toString()).expect(200).body().replaceAll("/\\*\\* @import .*", "");
      reference
          .matcher(code)
          .results()
          .map(
              match ->
                  match.group(1).startsWith(".")
                      ? file.resolve(match.group(1))
                      : URI.create("/" + match.group(1)))
          .filter(seen::add)
          .forEach(waiting::add);
    }
    assertThat(seen)
        .map(URI::toString)
        .contains("/console/preact.js", "/console/css/base.css", "/console/rules/preview.js");
  }

  @Test
  void aBrowserIsToldWhenItsCopyIsCurrent() {
    String etag = api.get("/console/main.js").header("ETag");
    api.with("If-None-Match", etag).get("/console/main.js").expect(304);
    api.with("If-None-Match", etag).get("/console/preact.js").expect(200);
  }

  @Test
  void nothingElseOnTheClassPathIsServed() {
    for (String name :
        List.of("ConsoleRoutes.class", "preact.d.ts", "absent.js", "..%2Fdocs%2Fstart.js")) {
      api.get("/console/" + name).refused(404, "not-found");
    }
  }
}
