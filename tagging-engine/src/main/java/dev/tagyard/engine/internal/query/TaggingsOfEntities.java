package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.query.scan.StoreResult;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Reads every tagging of a scope's entities, within the work budget and with each entity at one
 * version. It works through the entities in groups, so a visitor holds few keys at a time.
 */
final class TaggingsOfEntities {
  private static final int KEYS_PER_GROUP = 5_000;

  /** Receives the taggings in scope, one group of entities after another. */
  interface Visitor {
    /** Receives a block of keys, some of which concurrent writes may have changed. */
    CompletableFuture<Void> add(List<TaggingKey> keys);

    /**
     * Ends a group with its concurrent changes, which replace what was read. Empty means deleted.
     */
    void correct(Map<TaggingKey, Optional<Tagging>> changes);
  }

  private final StoreReader reader;
  private final Scope scope;
  private final List<EntityRef> entities;
  private final ConcurrentWrites writes;
  private final Set<EntityRef> group = new HashSet<>();
  private int keysInGroup;

  /** Must be created before anything is read that the visitor relies on. */
  TaggingsOfEntities(StoreReader reader, Scope scope) {
    this.reader = reader;
    this.scope = scope;
    this.entities = scope.entities().stream().filter(scope::keeps).toList();
    this.writes = new ConcurrentWrites(reader, entities);
  }

  CompletableFuture<Void> visit(Visitor visitor) {
    return Futures.forEach(
        entities,
        entity ->
            read(entity, visitor)
                .thenCompose(
                    done ->
                        keysInGroup >= KEYS_PER_GROUP
                                || entity.equals(entities.get(entities.size() - 1))
                            ? endGroup(visitor)
                            : completedFuture(null)));
  }

  /** Visits each active tagging, with its applied time. */
  CompletableFuture<Void> forEachActive(BiConsumer<TaggingKey, Instant> visitor) {
    Map<TaggingKey, Instant> active = new HashMap<>();
    Consumer<Tagging> add =
        tagging -> {
          if (tagging.isActive()) {
            active.put(tagging.key(), tagging.appliedAt());
          }
        };
    return visit(
        new Visitor() {
          @Override
          public CompletableFuture<Void> add(List<TaggingKey> keys) {
            return reader.taggings(keys).thenAccept(found -> found.forEach(add));
          }

          @Override
          public void correct(Map<TaggingKey, Optional<Tagging>> changes) {
            active.keySet().removeAll(changes.keySet());
            changes.values().forEach(tagging -> tagging.ifPresent(add));
            active.forEach(visitor);
            active.clear();
          }
        });
  }

  private CompletableFuture<Long> read(EntityRef entity, Visitor visitor) {
    group.add(entity);
    return reader
        .scanAll(
            Range.of(Keyspace.OF_ENTITY, entity.type().value(), entity.id()),
            keys -> {
              keysInGroup += keys.size();
              return visitor.add(keys.stream().map(StoreKey::tagging).filter(this::keeps).toList());
            })
        .thenCompose(StoreResult::orRefuse);
  }

  private CompletableFuture<Void> endGroup(Visitor visitor) {
    return writes
        .read()
        .thenAccept(
            changes -> {
              visitor.correct(
                  changes.entrySet().stream()
                      .filter(change -> keeps(change.getKey()))
                      .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
              group.clear();
              keysInGroup = 0;
            });
  }

  private boolean keeps(TaggingKey key) {
    return group.contains(key.entity()) && scope.keeps(key.tagger());
  }
}
