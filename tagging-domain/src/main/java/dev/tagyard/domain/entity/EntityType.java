package dev.tagyard.domain.entity;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;
import java.util.Locale;
import java.util.regex.Pattern;

/** The kind of an entity, lower-cased: {@code DEAL} is {@code deal}. Types need no registration. */
public record EntityType(String value) implements Comparable<EntityType> {
  private static final Pattern FORM = Pattern.compile("[A-Za-z][A-Za-z0-9_.-]{0,63}");

  public EntityType {
    if (!FORM.matcher(value).matches()) {
      throw Code.INVALID_REQUEST.refusal(
          "entity type %s is not valid; use 1-64 of A-Z a-z 0-9 _ - . and start with a letter",
          Text.quote(value));
    }
    value = value.toLowerCase(Locale.ROOT);
  }

  public static EntityType of(String value) {
    return new EntityType(value);
  }

  @Override
  public int compareTo(EntityType other) {
    return value.compareTo(other.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
