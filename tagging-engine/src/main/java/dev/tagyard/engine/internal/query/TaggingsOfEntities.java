package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.Effort;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Reads every tagging of a scope's entities within the work budget, each entity whole. It takes
 * them in groups, so that a visitor holds the keys of only a few entities at a time.
 */
final class TaggingsOfEntities {
  private static final int KEYS_A_GROUP = 5_000;

  /** Takes in one group of entities after another. It sees only what the scope keeps. */
  interface Visitor {
    /** Takes a block of keys, of which writes may have changed some. */
    CompletableFuture<Void> add(List<TaggingKey> keys);

    /** Ends a group. These replace what was read under their keys; an empty one is gone. */
    void correct(Map<TaggingKey, Optional<Tagging>> changes);
  }

  private final Effort effort;
  private final Scope scope;
  private final List<EntityRef> entities;
  private final OverlappingWrites writes;
  private final Set<EntityRef> group = new HashSet<>();
  private int keysInGroup;

  /** Must be made before anything is read that the visitor relies on. */
  TaggingsOfEntities(Effort effort, Scope scope) {
    this.effort = effort;
    this.scope = scope;
    this.entities = scope.entities().stream().filter(scope::keeps).toList();
    this.writes = new OverlappingWrites(effort, entities);
  }

  CompletableFuture<Void> visit(Visitor visitor) {
    return Futures.iterate(
            0,
            index -> index == entities.size(),
            index ->
                read(entities.get(index), visitor)
                    .thenCompose(
                        done ->
                            keysInGroup >= KEYS_A_GROUP || index == entities.size() - 1
                                ? endGroup(visitor)
                                : completedFuture(null))
                    .thenApply(done -> index + 1))
        .thenAccept(done -> {});
  }

  private CompletableFuture<Void> read(EntityRef entity, Visitor visitor) {
    group.add(entity);
    return effort.scanAll(
        Range.of(Scan.OF_ENTITY, entity.type().value(), entity.id()),
        keys -> {
          keysInGroup += keys.size();
          return visitor.add(keys.stream().map(ScanKey::tagging).filter(this::keeps).toList());
        });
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
