package dev.tagyard.app.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagyard.api.json.Json;
import dev.tagyard.api.json.Shape;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The key {@code systemTags}, checked in full before any store is opened. Parents come before their
 * children.
 */
final class SystemTags {
  private static final TagId PLACEHOLDER = new TagId(TagId.PREFIX + "0".repeat(26));

  static final Shape<List<TagEdit>> SHAPE =
      (path, value) -> {
        Map<TagName, Declared> owners = new HashMap<>();
        Shape<Declared> tag = (at, entry) -> read(at, entry, owners);
        List<Declared> declared = tag.list().read(path, value);
        declared.forEach(each -> depthOf(each, owners));
        return declared.stream()
            .sorted(Comparator.comparingInt(each -> depthOf(each, owners)))
            .map(Declared::edit)
            .toList();
      };

  private record Declared(String path, TagEdit edit) {}

  private SystemTags() {}

  /** Counts only the ancestors that are declared here. */
  private static int depthOf(Declared tag, Map<TagName, Declared> owners) {
    int depth = 0;
    for (Declared at = tag; at != null; at = owners.get(at.edit().givenParent().value())) {
      if (++depth > Limits.HIERARCHY_DEPTH) {
        throw Code.INVALID_PARENT.refusal(
            "%s is below itself, or more than %d deep; change its parent",
            tag.path(), Limits.HIERARCHY_DEPTH);
      }
    }
    return depth;
  }

  private static Declared read(String path, JsonNode entry, Map<TagName, Declared> owners) {
    try {
      TagEdit edit = TagJson.edit(Shape.OBJECT.read(path, entry));
      for (TagName name :
          edit.create(PLACEHOLDER, TagKind.SYSTEM, Instant.EPOCH, Json.OBJECTS).names()) {
        Declared owner = owners.put(name, new Declared(path, edit));
        if (owner != null) {
          throw Code.NAME_TAKEN.refusal(
              "%s already has the name '%s'; keep one", owner.path(), name);
        }
      }
      return new Declared(path, edit);
    } catch (Refusal e) {
      throw e.detail().contains(path)
          ? e
          : e.code().refusal("%s: %s", path, e.detail()).causedBy(e);
    }
  }
}
