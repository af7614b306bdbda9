package dev.tagyard.app.api;

import static dev.tagyard.app.testing.Api.escape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.app.http.Route;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Goes through the declared routes, so it covers each new one too. */
class AwkwardInputTest {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "..",
          "-1",
          "9".repeat(30),
          "\0",
          "\u200B",
          "a:",
          "\"(",
          "%s",
          "P999999999Y",
          "0000-01-01",
          "é".repeat(3000));

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.tenant("a");

  @Test
  void noValueOfAQueryParameterFailsTheServer() {
    for (Route route : server.app().routes()) {
      for (String parameter : route.parameters()) {
        for (String text : TEXTS) {
          send(
              route,
              route.path().replaceAll("\\{\\w+}", "a") + "?" + parameter + "=" + escape(text));
        }
      }
    }
  }

  @Test
  void noLastSegmentOfAPathFailsTheServer() {
    for (Route route : server.app().routes()) {
      if (route.path().endsWith("}")) {
        String parent = route.path().replaceFirst("\\{\\w+}$", "").replaceAll("\\{\\w+}", "b");
        TEXTS.forEach(text -> send(route, parent + escape(text)));
      }
    }
  }

  private void send(Route route, String target) {
    assertThat(statusOf(route, target)).as("%s %s", route.method(), target).isLessThan(500);
  }

  /** A stream that is accepted never ends, so its body is not read. */
  private int statusOf(Route route, String target) {
    if (!route.path().endsWith("/stream")) {
      return api.send(route.method().name(), target, new byte[0]).status();
    }
    HttpResponse<Stream<String>> response =
        HTTP.sendAsync(
                HttpRequest.newBuilder(api.uri(target)).build(),
                HttpResponse.BodyHandlers.ofLines())
            .join();
    response.body().close();
    return response.statusCode();
  }
}
