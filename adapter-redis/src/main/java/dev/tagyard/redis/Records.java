package dev.tagyard.redis;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.port.Document;
import dev.tagyard.port.FlatKeys;
import dev.tagyard.port.TextForm;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * How one kind of record lies in a hash: a field that identifies it, and a JSON object of the rest
 * of its {@link TextForm}.
 *
 * @param <K> what identifies a record
 * @param inField the text fields that the hash's field already tells
 */
record Records<K, T>(
    TextForm<T> form,
    Function<T, K> keyOf,
    Function<K, String> fieldOf,
    Function<K, Map<String, String>> inField) {
  static final Records<TagId, Tag> TAGS =
      new Records<>(TextForm.TAG, Tag::id, TagId::value, id -> Map.of());

  static final Records<EntityRef, EntitySummary> SUMMARIES =
      new Records<>(
          TextForm.ENTITY, EntitySummary::entity, EntityRef::toString, TextForm::identityOfEntity);

  static final Records<TaggingKey, Tagging> TAGGINGS =
      new Records<>(
          TextForm.TAGGING,
          Tagging::key,
          key ->
              FlatKeys.join(List.of(key.entity().toString(), key.tag().value(), key.tagger().id())),
          TextForm::identityOfTagging);

  /** Known by kind and id. */
  static final Records<List<String>, Document> DOCUMENTS =
      new Records<>(
          TextForm.DOCUMENT,
          document -> List.of(document.kind(), document.id()),
          FlatKeys::join,
          key -> Map.of());

  String field(T record) {
    return fieldOf.apply(keyOf.apply(record));
  }

  String value(T record) {
    Map<String, Object> fields = new LinkedHashMap<>(form.write(record));
    fields.keySet().removeAll(inField.apply(keyOf.apply(record)).keySet());
    return new JsonObject(fields).encode();
  }

  T read(K key, Response value) {
    Map<String, String> fields = fieldsOf(value);
    fields.putAll(inField.apply(key));
    return form.read(fields);
  }

  /** Reads a kind of record whose value tells all of it. */
  T readWhole(Response value) {
    return form.read(fieldsOf(value));
  }

  private static Map<String, String> fieldsOf(Response value) {
    Map<String, String> fields = new HashMap<>();
    new JsonObject(value.toBuffer())
        .getMap()
        .forEach((name, text) -> fields.put(name, text.toString()));
    return fields;
  }
}
