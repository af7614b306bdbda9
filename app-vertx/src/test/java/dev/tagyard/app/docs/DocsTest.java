package dev.tagyard.app.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.app.http.Route;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.OpenApiCheck;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.tagging.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DocsTest {
  @AutoClose static final TestServer server = TestServer.start();
  private final Api api = server.newTenant();
  private final JsonNode document = api.get("/openapi.json").expect(200).json();

  @Test
  void theDocumentListsExactlyTheRoutes() {
    List<String> documented = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
      path.getValue()
          .propertyStream()
          .filter(field -> field.getValue().has("responses"))
          .forEach(
              operation ->
                  documented.add(
                      operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }

    assertThat(server.app().routes().stream().map(route -> route.method() + " " + route.path()))
        .containsExactlyInAnyOrderElementsOf(documented);
  }

  @Test
  void theDocumentListsExactlyTheParametersOfEachRoute() {
    for (Route route : server.app().routes()) {
      String method = route.method().name();
      List<String> inPath =
          Pattern.compile("\\{(\\w+)}")
              .matcher(route.path())
              .results()
              .map(name -> name.group(1))
              .toList();
      assertThat(OpenApiCheck.parameters(route.path(), method, "query"))
          .as("%s %s", method, route.path())
          .containsExactlyInAnyOrderElementsOf(route.parameters());
      assertThat(OpenApiCheck.parameters(route.path(), method, "path"))
          .as("%s %s", method, route.path())
          .containsExactlyInAnyOrderElementsOf(inPath);
    }
  }

  @Test
  void everyReferenceResolvesAndEveryOperationHasItsOwnId() {
    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allMatch(reference -> document.at(reference.substring(1)).isObject());
    assertThat(document.findValuesAsText("operationId"))
        .doesNotHaveDuplicates()
        .hasSameSizeAs(server.app().routes());
  }

  /** Generators take an object that says nothing of its fields for one that has none. */
  @Test
  void everyObjectListsItsFieldsOrSaysThatTheyAreFree() {
    assertThat(objectSchemasIn(document))
        .isNotEmpty()
        .allMatch(schema -> schema.has("properties") || schema.has("additionalProperties"));
  }

  @Test
  void theDocumentListsEveryCauseOfAnEvent() {
    assertThat(document.at("/components/schemas/Cause/enum"))
        .map(JsonNode::asText)
        .containsExactlyElementsOf(Stream.of(Cause.values()).map(Words::of).toList());
  }

  @Test
  void thePageLoadsEverythingFromThisServer() {
    Answer page = api.get("/docs").expect(200);
    List<String> files =
        Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)")
            .matcher(page.body())
            .results()
            .map(link -> link.group(1))
            .toList();

    assertThat(files)
        .hasSize(3)
        .allSatisfy(file -> assertThat(api.get("/" + file).expect(200).body()).isNotEmpty());
    assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self'");
    api.get("/docs/..%2Fopenapi%2Findex.yaml").refused(404, "not-found");
  }

  private static Stream<JsonNode> objectSchemasIn(JsonNode node) {
    JsonNode type = node.path("type");
    boolean isObject =
        Stream.concat(Stream.of(type), type.isArray() ? type.valueStream() : Stream.empty())
            .anyMatch(name -> name.asText().equals("object"));
    return Stream.concat(
        isObject ? Stream.of(node) : Stream.empty(),
        node.valueStream().flatMap(DocsTest::objectSchemasIn));
  }
}
