package dev.tagyard.domain;

/** A caller's name for one write, under which that write can be repeated safely. */
@Internal
public record IdempotencyKey(String value) {
  private static final int MAX_CHARACTERS = 255;

  public IdempotencyKey {
    int characters = value.codePointCount(0, value.length());
    if (characters > MAX_CHARACTERS) {
      throw Code.INVALID_REQUEST.refusal(
          "the idempotency key has %d characters; the limit is %d", characters, MAX_CHARACTERS);
    }
    Text.requireLine("the idempotency key", value);
  }
}
