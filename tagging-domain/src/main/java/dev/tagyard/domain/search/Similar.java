package dev.tagyard.domain.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;

/**
 * Asks for the other entities that share a tag with one, by Jaccard score, then entity order. Each
 * method returns a copy.
 *
 * @param types of the entities to give
 */
public record Similar(EntityRef entity, EntityTypes types, int limit) {
  public Similar {
    Limits.requirePageSize(limit);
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
}
