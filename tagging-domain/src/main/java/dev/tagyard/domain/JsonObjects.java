package dev.tagyard.domain;

import java.util.List;

/** What decisions need to know of JSON, which the domain has no library for. */
@Internal
public interface JsonObjects {
  /** The object in canonical form. Refuses anything but a JSON object, naming {@code field}. */
  JsonText canonical(String field, JsonText object);

  /** The result of a JSON Merge Patch, in canonical form. */
  JsonText merge(JsonText target, JsonText patch);

  /**
   * All top-level fields of {@code preferred}, plus each further field of {@code other} that fits.
   */
  JsonText join(JsonText preferred, JsonText other, int maxBytes);

  /** The top-level fields whose values differ, in order. */
  List<String> changedFields(JsonText before, JsonText after);
}
