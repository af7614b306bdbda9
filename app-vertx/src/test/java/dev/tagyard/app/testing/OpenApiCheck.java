package dev.tagyard.app.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tagyard.app.docs.OpenApi;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds each reply, and each request that succeeded, to the OpenAPI document. */
public final class OpenApiCheck {
  private static final ObjectNode DOCUMENT = closed(OpenApi.document());
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();
  private static final JsonNode PROBLEM = DOCUMENT.at("/components/responses/Problem");

  private OpenApiCheck() {}

  /** The names of an operation's parameters that are {@code in} the query, the path or a header. */
  public static List<String> parameters(String path, String method, String in) {
    JsonNode operation = DOCUMENT.path("paths").path(path).path(method.toLowerCase(Locale.ROOT));
    return operation
        .path("parameters")
        .valueStream()
        .map(OpenApiCheck::resolve)
        .filter(parameter -> parameter.path("in").asText().equals(in))
        .map(parameter -> parameter.path("name").asText())
        .toList();
  }

  /** Asserts that some JSON fits one of the document's named schemas. */
  public static void verifySchema(String name, String json) {
    JsonNode schema = DOCUMENT.requiredAt("/components/schemas/" + name);
    assertThat(SCHEMAS.computeIfAbsent(schema, OpenApiCheck::compile).validate(Api.json(json)))
        .as(json)
        .isEmpty();
  }

  static void verify(HttpRequest request, byte[] body, Answer answer) {
    String call = request.method() + " " + request.uri().getRawPath();
    JsonNode operation = operationOf(request);
    JsonNode response = operation.path("responses").path(String.valueOf(answer.status()));
    if (answer.status() >= 400) {
      assertThat(answer.status()).as("%s: %s", call, answer.body()).isNotEqualTo(500);
      response = operation.isMissingNode() ? PROBLEM : operation.path("responses").path("default");
    } else if (body.length > 0) {
      String type = request.headers().firstValue("Content-Type").orElseThrow();
      verifyContent(
          "the body of " + call, operation.path("requestBody"), type, new String(body, UTF_8));
    }
    assertThat(response.isMissingNode())
        .as("%s does not document %d", call, answer.status())
        .isFalse();
    response = resolve(response);
    for (Map.Entry<String, JsonNode> header : response.path("headers").properties()) {
      if (resolve(header.getValue()).path("required").asBoolean()) {
        assertThat(answer.header(header.getKey())).isNotEmpty();
      }
    }
    if (response.has("content") || !answer.body().isEmpty()) {
      verifyContent("the reply to " + call, response, answer.header("Content-Type"), answer.body());
    }
  }

  private static JsonNode operationOf(HttpRequest request) {
    for (Map.Entry<String, JsonNode> item : DOCUMENT.path("paths").properties()) {
      if (request.uri().getRawPath().matches(item.getKey().replaceAll("\\{\\w+}", "[^/]+"))) {
        return item.getValue().path(request.method().toLowerCase(Locale.ROOT));
      }
    }
    return DOCUMENT.missingNode();
  }

  private static void verifyContent(String what, JsonNode owner, String contentType, String text) {
    String type = contentType.split(";", 2)[0].toLowerCase(Locale.ROOT);
    JsonNode content = owner.path("content").path(type);
    assertThat(content.isMissingNode()).as("%s is not documented as %s", what, type).isFalse();
    if (content.has("schema") && type.matches(".*[/+]json")) {
      Schema schema = SCHEMAS.computeIfAbsent(content.get("schema"), OpenApiCheck::compile);
      assertThat(schema.validate(Api.json(text))).as(what).isEmpty();
    }
  }

  private static Schema compile(JsonNode schema) {
    ObjectNode whole = schema.deepCopy();
    whole.set("$defs", DOCUMENT.at("/components/schemas"));
    return REGISTRY.getSchema(
        Api.json(whole.toString().replace("#/components/schemas/", "#/$defs/")));
  }

  private static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  /** The published schemas leave room for later fields. Here, an undocumented field is a fault. */
  private static ObjectNode closed(ObjectNode document) {
    for (JsonNode composed : document.findParents("allOf")) {
      flatten(document, (ObjectNode) composed);
    }
    close(document);
    return document;
  }

  /** Closing each part of an {@code allOf} would forbid the fields of the others. */
  private static ObjectNode flatten(ObjectNode document, ObjectNode schema) {
    JsonNode parts = schema.remove("allOf");
    if (parts != null) {
      for (JsonNode part : parts) {
        JsonNode named =
            part.has("$ref") ? document.requiredAt(part.get("$ref").asText().substring(1)) : part;
        ObjectNode flat = flatten(document, (ObjectNode) named);
        schema.put("type", "object");
        schema.withObjectProperty("properties").setAll(flat.withObjectProperty("properties"));
        flat.path("required").forEach(schema.withArrayProperty("required")::add);
      }
    }
    return schema;
  }

  private static void close(JsonNode node) {
    node.forEach(OpenApiCheck::close);
    if (node instanceof ObjectNode schema
        && schema.has("properties")
        && !schema.has("additionalProperties")) {
      schema.put("additionalProperties", false);
    }
  }
}
