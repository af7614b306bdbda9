package dev.tagyard.app.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The key {@code systemTags}, checked in full before any store is opened. */
final class SystemTags {
  private static final TagId PLACEHOLDER = new TagId(TagId.PREFIX + "0".repeat(26));

  static final Shape<List<TagEdit>> SHAPE =
      (path, value) -> {
        Map<TagName, String> owners = new HashMap<>();
        Shape<TagEdit> tag = (at, entry) -> read(at, entry, owners);
        return tag.list().read(path, value);
      };

  private SystemTags() {}

  private static TagEdit read(String path, JsonNode entry, Map<TagName, String> owners) {
    try {
      TagEdit edit = TagJson.edit(Shape.OBJECT.read(path, entry));
      for (TagName name :
          edit.create(PLACEHOLDER, TagKind.SYSTEM, Instant.EPOCH, Json.OBJECTS).names()) {
        String owner = owners.put(name, path);
        if (owner != null) {
          throw Code.NAME_TAKEN.refusal("%s already has the name '%s'; keep one", owner, name);
        }
      }
      return edit;
    } catch (Refusal e) {
      throw e.detail().contains(path)
          ? e
          : e.code().refusal("%s: %s", path, e.detail()).causedBy(e);
    }
  }
}
