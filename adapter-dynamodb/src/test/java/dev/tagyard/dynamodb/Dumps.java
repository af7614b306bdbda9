package dev.tagyard.dynamodb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A table as text: an item of DynamoDB JSON a line. */
final class Dumps {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Dumps() {}

  static String of(List<Item> items) {
    return items.stream().map(item -> jsonOf(item) + "\n").collect(Collectors.joining());
  }

  static List<Item> parse(String dump) throws IOException {
    List<JsonNode> items = JSON.readerFor(JsonNode.class).<JsonNode>readValues(dump).readAll();
    return items.stream().map(Dumps::itemOf).toList();
  }

  /** Creates the sandbox's table, past the store, and fills it. */
  static void load(String dump, TableSandbox sandbox) throws IOException {
    new TableSetup(new Requests(TableSandbox.client(), "the sample"), sandbox.name()).ensure();
    sandbox.table().putAll(parse(dump)).join();
  }

  private static JsonNode jsonOf(Item item) {
    ObjectNode json = JSON.createObjectNode();
    new TreeMap<>(item.attributes()).forEach((name, value) -> json.set(name, jsonOf(value)));
    return json;
  }

  private static JsonNode jsonOf(AttributeValue value) {
    ObjectNode typed = JSON.createObjectNode();
    return switch (value.type()) {
      case B -> typed.put("B", value.b().asByteArray());
      case N -> typed.put("N", value.n());
      case S -> typed.put("S", value.s());
      default -> throw new AssertionError(value);
    };
  }

  private static Item itemOf(JsonNode json) {
    Map<String, AttributeValue> attributes = new HashMap<>();
    json.properties().forEach(field -> attributes.put(field.getKey(), valueOf(field.getValue())));
    return new Item(attributes);
  }

  private static AttributeValue valueOf(JsonNode typed) {
    if (typed.has("B")) {
      byte[] bytes = Base64.getDecoder().decode(typed.get("B").asText());
      return AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
    }
    return typed.has("N")
        ? AttributeValue.fromN(typed.get("N").asText())
        : AttributeValue.fromS(typed.get("S").asText());
  }
}
