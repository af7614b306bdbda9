package dev.tagyard.domain.search;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.tagging.Tagger;
import java.util.List;
import java.util.stream.Stream;

/**
 * A question that can be restricted to some taggings. Each method returns a copy, and replaces what
 * an earlier call of it set.
 *
 * @param <Q> the question
 */
public interface Scoped<Q> {
  Scope scope();

  Q scope(Scope scope);

  /** Keeps taggings on entities of any of these types. */
  default Q ofType(String... types) {
    List<EntityType> parsed = Stream.of(types).map(EntityType::of).toList();
    return scope(new Scope(parsed, scope().taggers(), scope().entities()));
  }

  /** Keeps taggings that any of these taggers applied. */
  default Q by(String... taggers) {
    List<Tagger> parsed = Stream.of(taggers).map(Tagger::of).toList();
    return scope(new Scope(scope().types(), parsed, scope().entities()));
  }

  /** Keeps taggings on any of these entities. */
  default Q on(EntityRef... entities) {
    return scope(new Scope(scope().types(), scope().taggers(), List.of(entities)));
  }
}
