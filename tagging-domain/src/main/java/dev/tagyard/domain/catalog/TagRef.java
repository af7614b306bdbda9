package dev.tagyard.domain.catalog;

/** How a request names a tag: by its id, or by any spelling of its name or of an alias. */
public sealed interface TagRef permits TagId, TagName {
  static TagRef parse(String text) {
    return TagId.hasForm(text) ? TagId.parse(text) : TagName.of(text);
  }
}
