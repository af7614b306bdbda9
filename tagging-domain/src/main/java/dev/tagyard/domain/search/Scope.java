package dev.tagyard.domain.search;

import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.tagging.Tagger;
import java.util.Collections;
import java.util.List;

/**
 * The taggings that a question considers: those on entities of any of these types, by any of these
 * taggers, and on any of these entities. Each list is sorted and has no duplicates. An empty list
 * restricts nothing.
 */
public record Scope(List<EntityType> types, List<Tagger> taggers, List<EntityRef> entities) {
  public static final Scope EVERYTHING = new Scope(List.of(), List.of(), List.of());

  public Scope {
    types = ordered(types, Limits.NAMES_PER_CONDITION, "entity types");
    taggers = ordered(taggers, Limits.NAMES_PER_CONDITION, "taggers");
    entities = ordered(entities, Limits.ENTITIES_PER_CALL, "entities");
  }

  public boolean keeps(EntityRef entity) {
    return admits(types, entity.type()) && admits(entities, entity);
  }

  public boolean keeps(Tagger tagger) {
    return admits(taggers, tagger);
  }

  private static <T extends Comparable<T>> boolean admits(List<T> listed, T value) {
    return listed.isEmpty() || Collections.binarySearch(listed, value) >= 0;
  }

  private static <T extends Comparable<T>> List<T> ordered(List<T> values, int limit, String what) {
    Limits.requireRequestWithin(limit, values.size(), what);
    return values.stream().distinct().sorted().toList();
  }
}
