package dev.tagyard.engine.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.query.scan.StoreReader;
import dev.tagyard.engine.internal.support.async.Futures;
import dev.tagyard.port.Keyspace;
import dev.tagyard.port.Range;
import dev.tagyard.port.StoreKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * The parts of a filter that each lead to every matching tagging. If one of them has few keys, a
 * question is answered from those, however much its own scan would have to skip.
 */
final class FilterParts {
  /** Each entity of a type costs a request. */
  private static final int MAX_ENTITIES = 256;

  /** Reads all of a part's keys, unless there are more than {@code limit}. */
  private interface Part {
    CompletableFuture<Optional<List<StoreKey>>> keys(int limit);
  }

  private final StoreReader reader;
  private final List<Part> parts = new ArrayList<>();

  FilterParts(StoreReader reader) {
    this.reader = reader;
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  /** Adds a part whose taggings all have a key in one of these ranges, if there are any. */
  FilterParts ranges(Stream<Range> ranges) {
    List<Range> all = ranges.toList();
    if (!all.isEmpty()) {
      parts.add(limit -> keysIn(all, limit));
    }
    return this;
  }

  /** Adds the part that keeps these types, if there are any. No scan lists taggings by type. */
  FilterParts types(List<EntityType> types) {
    List<Range> ofTypes =
        types.stream().map(type -> Range.of(Keyspace.ENTITIES, type.value())).toList();
    if (!ofTypes.isEmpty()) {
      parts.add(
          limit ->
              keysIn(ofTypes, Math.min(limit, MAX_ENTITIES))
                  .thenCompose(
                      entities ->
                          entities.isEmpty()
                              ? completedFuture(entities)
                              : keysIn(
                                  entities.get().stream().map(FilterParts::taggingsOf).toList(),
                                  limit)));
    }
    return this;
  }

  /**
   * The keys of the first part that has at most {@code limit}; empty if none is that selective, or
   * the work budget is less.
   */
  CompletableFuture<Optional<List<TaggingKey>>> keys(int limit) {
    CompletableFuture<Optional<List<StoreKey>>> found = completedFuture(Optional.empty());
    for (Part part : limit <= reader.budget() ? parts : List.<Part>of()) {
      found =
          found.thenCompose(keys -> keys.isPresent() ? completedFuture(keys) : part.keys(limit));
    }
    return found.thenApply(
        keys -> keys.map(all -> all.stream().map(StoreKey::tagging).distinct().toList()));
  }

  private CompletableFuture<Optional<List<StoreKey>>> keysIn(List<Range> ranges, int limit) {
    List<StoreKey> keys = new ArrayList<>();
    return Futures.forEach(
            ranges,
            range ->
                keys.size() > limit
                    ? completedFuture(null)
                    : reader.scan(range.limit(limit + 1 - keys.size())).thenAccept(keys::addAll))
        .thenApply(done -> keys.size() > limit ? Optional.empty() : Optional.of(keys));
  }

  private static Range taggingsOf(StoreKey entity) {
    return Range.of(
        Keyspace.OF_ENTITY, entity.part(Keyspace.Part.TYPE), entity.part(Keyspace.Part.ID));
  }
}
