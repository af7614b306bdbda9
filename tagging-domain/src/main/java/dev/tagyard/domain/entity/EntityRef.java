package dev.tagyard.domain.entity;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Text;

/**
 * One of the caller's objects. Entities sort by type, then id.
 *
 * @param id opaque and case-sensitive
 */
public record EntityRef(EntityType type, String id) implements Comparable<EntityRef> {
  public static final int MAX_ID_BYTES = 512;

  public EntityRef {
    Text.requireIdentifier("entity id", id, MAX_ID_BYTES);
  }

  public static EntityRef of(String type, String id) {
    return new EntityRef(EntityType.of(type), id);
  }

  /** Reads the joined form, {@code deal:42}, which splits at the first colon. */
  public static EntityRef parse(String joined) {
    int colon = joined.indexOf(':');
    if (colon < 0) {
      throw Code.INVALID_REQUEST.refusal(
          "entity %s has no type; write it as type:id", Text.quote(joined));
    }
    return of(joined.substring(0, colon), joined.substring(colon + 1));
  }

  @Override
  public int compareTo(EntityRef other) {
    int byType = type.compareTo(other.type);
    return byType != 0 ? byType : Text.compare(id, other.id);
  }

  /** The joined form. */
  @Override
  public String toString() {
    return type + ":" + id;
  }
}
