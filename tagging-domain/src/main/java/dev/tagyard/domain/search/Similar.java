package dev.tagyard.domain.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the other entities that share a tag with one, by Jaccard score, then entity order. Each
 * method returns a copy.
 */
public final class Similar {
  private final EntityRef entity;
  private final EntityTypes types;
  private final int limit;

  private Similar(EntityRef entity, EntityTypes types, int limit) {
    Limits.requirePageSize(limit);
    this.entity = entity;
    this.types = types;
    this.limit = limit;
  }

  public static Similar to(EntityRef entity) {
    return new Similar(entity, EntityTypes.ANY, Limits.DEFAULT_PAGE_ITEMS);
  }

  public Similar ofType(String... newTypes) {
    return new Similar(entity, EntityTypes.of(newTypes), limit);
  }

  public Similar limit(int newLimit) {
    return new Similar(entity, types, newLimit);
  }

  public EntityRef entity() {
    return entity;
  }

  /** Of the entities to give. */
  public EntityTypes types() {
    return types;
  }

  public int limit() {
    return limit;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Similar that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Similar" + values();
  }

  private List<?> values() {
    return Arrays.asList(entity, types, limit);
  }
}
