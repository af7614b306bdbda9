package dev.tagyard.app.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What an OpenAPI document promises. Its prose, and the names of its components, do not count. */
final class HttpApi {
  private static final List<String> CONSTRAINTS =
      List.of(
          "minimum",
          "maximum",
          "minItems",
          "maxItems",
          "minLength",
          "maxLength",
          "pattern",
          "format",
          "const");

  private final JsonNode document;
  private final Surface surface = new Surface();

  private HttpApi(JsonNode document) {
    this.document = document;
  }

  static Surface surfaceOf(JsonNode document) {
    var api = new HttpApi(document);
    document.path("paths").forEachEntry(api::path);
    return api.surface;
  }

  private void path(String path, JsonNode operations) {
    operations.forEachEntry(
        (method, operation) -> operation(method.toUpperCase(Locale.ROOT) + " " + path, operation));
  }

  private void operation(String route, JsonNode operation) {
    surface.offers(route, "the id " + operation.path("operationId").asText());
    if (!(operation.has("security") ? operation : document).path("security").isEmpty()) {
      surface.requires(route, "credentials");
    }
    for (JsonNode each : operation.path("parameters")) {
      JsonNode parameter = resolve(each);
      String name = parameter.path("in").asText() + " " + parameter.path("name").asText();
      if (parameter.path("required").asBoolean()) {
        surface.requires(route, name);
      }
      schema(route + " " + name, parameter.path("schema"), this::request);
    }
    JsonNode body = resolve(operation.path("requestBody"));
    if (body.path("required").asBoolean()) {
      surface.requires(route, "a body");
    }
    content(route + " body", body, this::request);
    operation
        .path("responses")
        .forEachEntry((status, reply) -> reply(route + " reply " + status, resolve(reply)));
  }

  private void reply(String subject, JsonNode reply) {
    surface.has(subject);
    content(subject, reply, this::response);
    reply
        .path("headers")
        .forEachEntry(
            (name, header) -> {
              if (resolve(header).path("required").asBoolean()) {
                surface.offers(subject, "always the header " + name);
              }
              schema(subject + " header " + name, resolve(header).path("schema"), this::response);
            });
  }

  private void content(String subject, JsonNode message, BiConsumer<String, JsonNode> side) {
    message
        .path("content")
        .forEachEntry(
            (type, media) -> schema(subject + " " + type + " $", media.path("schema"), side));
  }

  private void schema(String subject, JsonNode given, BiConsumer<String, JsonNode> side) {
    JsonNode schema = resolve(given);
    surface.has(subject);
    values(schema.path("enum")).forEach(value -> surface.offers(subject, "the value " + value));
    side.accept(subject, schema);
    schema
        .path("properties")
        .forEachEntry((name, field) -> schema(subject + "." + name, field, side));
    if (schema.has("items")) {
      schema(subject + "[]", schema.get("items"), side);
    }
    Stream.of("oneOf", "anyOf", "allOf")
        .flatMap(keyword -> schema.path(keyword).valueStream())
        .forEach(branch -> schema(subject, branch, side));
  }

  /** A request may come to take more types, and fewer constraints. */
  private void request(String subject, JsonNode schema) {
    values(schema.path("type")).forEach(type -> surface.offers(subject, "the type " + type));
    values(schema.path("default"))
        .forEach(value -> surface.offers(subject, "the default " + value));
    values(schema.path("required"))
        .forEach(field -> surface.requires(subject, "the field " + field));
    constraints(schema).forEach(constraint -> surface.requires(subject, constraint));
    if (schema.has("enum")) {
      surface.requires(subject, "a listed value");
    }
  }

  /** A response, the other way round. */
  private void response(String subject, JsonNode schema) {
    values(schema.path("type")).forEach(type -> surface.requires(subject, "a reader of " + type));
    values(schema.path("required")).forEach(field -> surface.offers(subject, "always " + field));
    constraints(schema).forEach(constraint -> surface.offers(subject, constraint));
  }

  private static Stream<String> constraints(JsonNode schema) {
    return CONSTRAINTS.stream()
        .filter(schema::has)
        .map(name -> name + " " + schema.get(name).asText());
  }

  /** A keyword holds no value, one, or a list. */
  private static Stream<String> values(JsonNode keyword) {
    Stream<JsonNode> values = keyword.isValueNode() ? Stream.of(keyword) : keyword.valueStream();
    return values.map(JsonNode::asText);
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref")
        ? resolve(document.requiredAt(node.get("$ref").asText().substring(1)))
        : node;
  }
}
