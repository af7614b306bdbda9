package dev.tagyard.faults.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.View;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the API's JSON into the records of a history. */
final class Replies {
  private Replies() {}

  static Stream<JsonNode> items(JsonNode page) {
    return page.path("items").valueStream();
  }

  static View view(JsonNode entity) {
    return new View(
        entity.path("latestEventId").textValue(),
        entity
            .path("tags")
            .valueStream()
            .collect(
                Collectors.toUnmodifiableMap(
                    tag -> word(tag, "name"), tag -> tag.path("taggers").asInt())),
        entity.path("state").path("write").textValue());
  }

  static Event event(JsonNode event) {
    String type = word(event, "type");
    return new Event(
        Long.parseLong(event.path("sequence").asText()),
        event.path("id").asText(),
        type,
        Instant.parse(event.path("time").asText()),
        event.path("actorid").asText(),
        type.startsWith("tagging.") ? tagging(event.path("data")) : null,
        type.equals("entity.updated") ? word(event.at("/data/entity"), "id") : null);
  }

  static Tagging tagging(JsonNode tagging) {
    return new Tagging(
        new Tagging.Key(
            word(tagging.path("entity"), "id"),
            word(tagging.path("tag"), "name"),
            word(tagging, "tagger")),
        Tagging.Status.valueOf(tagging.path("status").asText().toUpperCase(Locale.ROOT)),
        tagging.hasNonNull("endsAt") ? Instant.parse(tagging.path("endsAt").asText()) : null,
        tagging.path("metadata").path("write").asText());
  }

  /** One of the few texts that a history repeats throughout. */
  static String word(JsonNode object, String field) {
    return object.path(field).asText().intern();
  }
}
