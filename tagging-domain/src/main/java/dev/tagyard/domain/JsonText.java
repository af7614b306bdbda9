package dev.tagyard.domain;

/**
 * A JSON object as text: metadata, or an entity's state. The domain and the stores never look
 * inside. The engine checks it and sorts its keys on the way in, so equal objects are equal text.
 */
public record JsonText(String text) {
  public static final JsonText EMPTY = new JsonText("{}");

  public static JsonText of(String text) {
    return text.equals(EMPTY.text) ? EMPTY : new JsonText(text);
  }

  /** Returns this if it fits in {@code maxBytes}. The refusal does not repeat the content. */
  @Internal
  public JsonText requireAtMost(String what, int maxBytes) {
    int bytes = Text.utf8Length(text);
    if (bytes > maxBytes) {
      throw Code.LIMIT_EXCEEDED.refusal("%s has %d bytes; the limit is %d", what, bytes, maxBytes);
    }
    return this;
  }

  @Override
  public String toString() {
    return text;
  }
}
