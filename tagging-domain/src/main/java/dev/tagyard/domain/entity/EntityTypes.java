package dev.tagyard.domain.entity;

import dev.tagyard.domain.Limits;
import java.util.Collection;
import java.util.List;

/**
 * The entity types that a tag, a rule or a tenant is restricted to.
 *
 * @param listed in order, each once; empty means any type
 */
public record EntityTypes(List<EntityType> listed) {
  public static final EntityTypes ANY = new EntityTypes(List.of());

  public EntityTypes {
    listed = listed.stream().distinct().sorted().toList();
    Limits.requireRequestWithin(Limits.ENTITY_TYPES_PER_LIST, listed.size(), "entity types");
  }

  public static EntityTypes of(String... types) {
    return of(List.of(types));
  }

  public static EntityTypes of(Collection<String> types) {
    return new EntityTypes(types.stream().map(EntityType::of).toList());
  }

  public boolean isAny() {
    return listed.isEmpty();
  }

  public boolean allows(EntityType type) {
    return isAny() || listed.contains(type);
  }

  /** Whether every type that {@code other} allows is allowed here too. */
  public boolean covers(EntityTypes other) {
    return isAny() || (!other.isAny() && listed.containsAll(other.listed));
  }

  public List<String> names() {
    return listed.stream().map(EntityType::value).toList();
  }

  @Override
  public String toString() {
    return isAny() ? "any type" : String.join(", ", names());
  }
}
