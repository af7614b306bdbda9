package dev.tagyard.app.access;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.http.Route;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Holds every route to the table in docs/security.md, and tries it with every kind of key. */
class RoleTableTest {
  private static final List<String> ROLES = List.of("reader", "tagger", "writer", "admin");
  private static final Pattern ROW =
      Pattern.compile("\\| `(open|reader|tagger|writer|admin)`( of `\\*`)? \\| (.*)");
  private static final Pattern CALLS = Pattern.compile("`([A-Z, ]+) (\\S+)`");

  private record Need(String role, boolean allTenants) {}

  @AutoClose
  static final TestServer server =
      TestServer.start(
          ROLES.stream()
              .flatMap(
                  role ->
                      Stream.of(
                          Keys.entry(role + "-acme", role, "acme"),
                          Keys.entry(role + "-other", role, "other, acme2"),
                          Keys.entry(role + "-all", role, "'*'")))
              .collect(joining(", ", "auth: {keys: [", "]}")));

  private final Api api = server.tenant("acme");

  @Test
  void theTableListsExactlyTheRoutes() throws IOException {
    assertThat(server.app().routes().stream().map(route -> route.method() + " " + route.path()))
        .containsExactlyInAnyOrderElementsOf(table().keySet());
  }

  @Test
  void eachRouteAdmitsExactlyTheKeysThatTheTableSays() throws IOException {
    table()
        .forEach(
            (route, need) -> {
              boolean open = need.role().equals("open");
              assertThat(call(api, route).status() == 401)
                  .as("%s with no key", route)
                  .isEqualTo(!open);
              assertThat(call(Keys.as("nobody", api), route).status() == 401)
                  .as("%s with a wrong key", route)
                  .isEqualTo(!open);
              for (String role : ROLES) {
                for (String scope : List.of("acme", "other", "all")) {
                  boolean inScope =
                      scope.equals("all")
                          || (!need.allTenants()
                              && (scope.equals("acme") || !route.contains("{tenant}")));
                  boolean allowed =
                      open || (inScope && ROLES.indexOf(role) >= ROLES.indexOf(need.role()));
                  int status = call(Keys.as(role + "-" + scope, api), route).status();
                  assertThat(status).isNotEqualTo(401);
                  assertThat(status != 403)
                      .as("%s as %s of %s gave %d", route, role, scope, status)
                      .isEqualTo(allowed);
                }
              }
            });
  }

  /**
   * An unknown parameter is refused only to those who may call, and keeps the call from running.
   */
  private static Answer call(Api client, String route) {
    String[] parts = route.split(" ", 2);
    String path = parts[1].replace("{tenant}", "acme").replaceAll("\\{\\w+}", "x");
    return client.send(parts[0], path + "?probe", new byte[0]);
  }

  private static Map<String, Need> table() throws IOException {
    Map<String, Need> needs = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Path.of("../docs/security.md"))) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        var need = new Need(row.group(1), row.group(2) != null);
        CALLS
            .matcher(row.group(3))
            .results()
            .forEach(
                calls -> {
                  String path =
                      calls
                          .group(2)
                          .replaceFirst("^E", Route.ENTITY)
                          .replaceFirst("^T", Route.TENANT)
                          .replaceFirst("^S", Route.SYSTEM);
                  Stream.of(calls.group(1).split(", "))
                      .forEach(method -> assertThat(needs.put(method + " " + path, need)).isNull());
                });
      }
    }
    return needs;
  }
}
