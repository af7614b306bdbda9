package dev.tagyard.redis;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.TagCounts;
import dev.tagyard.port.Changes;
import dev.tagyard.port.Envelope;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.Head;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.RecordCodec;
import dev.tagyard.port.TextForm;
import dev.tagyard.port.Write;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads format 1. A record was a hash field, whose value was a JSON object of its {@link TextForm},
 * less what the field's name told. An event was a Stream entry with the id {@code SEQUENCE-0}.
 */
final class Format1Records {
  private Format1Records() {}

  static Head head(Response hash) {
    Map<String, String> fields = new HashMap<>();
    hash.getKeys().forEach(name -> fields.put(name, hash.get(name).toString()));
    return TextForm.HEAD.read(fields);
  }

  static Envelope event(Response entry) {
    Map<String, String> fields = pairs(entry.get(1));
    fields.put("sequence", entry.get(0).toString().replace("-0", ""));
    return TextForm.EVENT.read(fields);
  }

  static Changes tags(Map<String, String> hash) {
    return new Changes(
        created(hash, TextForm.TAG, id -> Map.of()), List.of(), List.of(), List.of());
  }

  static Changes entities(Map<String, String> hash) {
    return new Changes(
        List.of(),
        created(hash, TextForm.ENTITY, Format1Records::entityFields),
        List.of(),
        List.of());
  }

  static Changes taggings(Map<String, String> hash) {
    return new Changes(
        List.of(),
        List.of(),
        created(hash, TextForm.TAGGING, Format1Records::taggingFields),
        List.of());
  }

  static Changes documents(Map<String, String> hash) {
    return new Changes(
        List.of(), List.of(), List.of(), created(hash, TextForm.DOCUMENT, id -> Map.of()));
  }

  static Changes counts(Map<String, String> hash) {
    List<Write> writes = new ArrayList<>();
    hash.forEach(
        (tag, value) -> {
          String[] numbers = value.split(" ", 2);
          var counts = new TagCounts(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]));
          writes.add(Write.insert(Keyspace.COUNTS.key(tag), RecordCodec.encodeCounts(counts)));
        });
    return Changes.NONE.with(writes);
  }

  /** Reads a flat list of names and values. */
  static Map<String, String> pairs(Response list) {
    Map<String, String> pairs = new HashMap<>();
    for (int i = 0; i < list.size(); i += 2) {
      pairs.put(list.get(i).toString(), list.get(i + 1).toString());
    }
    return pairs;
  }

  private static <T> List<Change<T>> created(
      Map<String, String> hash,
      TextForm<T> form,
      Function<String, Map<String, String>> fieldsInName) {
    List<Change<T>> changes = new ArrayList<>();
    hash.forEach(
        (name, json) -> {
          Map<String, String> fields = new HashMap<>(fieldsInName.apply(name));
          new JsonObject(json)
              .forEach(field -> fields.put(field.getKey(), field.getValue().toString()));
          changes.add(Change.created(form.read(fields)));
        });
    return changes;
  }

  private static Map<String, String> entityFields(String name) {
    String[] parts = name.split(":", 2);
    return Map.of("entityType", parts[0], "entityId", parts[1]);
  }

  private static Map<String, String> taggingFields(String name) {
    List<String> parts = FlatKeys.split(name);
    Map<String, String> fields = new HashMap<>(entityFields(parts.get(0)));
    fields.put("tag", parts.get(1));
    fields.put("tagger", parts.get(2));
    return fields;
  }
}
