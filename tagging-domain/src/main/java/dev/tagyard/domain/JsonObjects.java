package dev.tagyard.domain;

import java.util.List;

/** What decisions need to know of JSON, which the domain has no library for. */
@Internal
public interface JsonObjects {
  /** The object in its one spelling. Refuses anything but a JSON object, naming {@code field}. */
  JsonText canonical(String field, JsonText object);

  /** The result of a JSON Merge Patch, in its one spelling. */
  JsonText merge(JsonText target, JsonText patch);

  /** The top-level fields whose values differ, in order. */
  List<String> changedFields(JsonText before, JsonText after);
}
