package dev.tagyard.app.docs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tagyard.app.http.Assets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The OpenAPI document, put together from openapi/index.yaml and the parts that it lists. */
public final class OpenApi {
  private static final YAMLMapper YAML = new YAMLMapper();

  private OpenApi() {}

  public static ObjectNode document() {
    ObjectNode document = YAML.createObjectNode();
    merge(document, "index.yaml");
    for (JsonNode part : document.remove("x-parts")) {
      merge(document, part.asText());
    }
    document.get("paths").forEach(path -> copyParametersToOperations((ObjectNode) path));
    Set<String> withoutKey =
        document
            .remove("x-without-key")
            .valueStream()
            .map(JsonNode::asText)
            .collect(Collectors.toSet());
    document.get("paths").forEach(path -> addKeyToWrites(path, withoutKey));
    return document;
  }

  /** Swagger UI shows a blank field for a reference among a whole path's parameters. */
  private static void copyParametersToOperations(ObjectNode path) {
    if (path.remove("parameters") instanceof ArrayNode shared) {
      for (JsonNode operation : path) {
        if (operation instanceof ObjectNode fields) {
          fields.set(
              "parameters", shared.deepCopy().addAll(fields.withArrayProperty("parameters")));
        }
      }
    }
  }

  private static void addKeyToWrites(JsonNode path, Set<String> withoutKey) {
    for (String method : List.of("post", "put", "patch", "delete")) {
      if (path.get(method) instanceof ObjectNode operation
          && !withoutKey.contains(operation.path("operationId").asText())) {
        operation
            .withArrayProperty("parameters")
            .addObject()
            .put("$ref", "#/components/parameters/idempotencyKey");
      }
    }
  }

  private static void merge(ObjectNode document, String file) {
    try {
      YAML.readerForUpdating(document)
          .readValue(Assets.read("/dev/tagyard/app/docs/openapi/" + file));
    } catch (IOException e) {
      throw new UncheckedIOException(file, e);
    }
  }
}
