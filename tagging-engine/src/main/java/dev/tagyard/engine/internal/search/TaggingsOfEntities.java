package dev.tagyard.engine.internal.search;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.search.Scope;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.async.Loops;
import dev.tagyard.engine.internal.merge.Effort;
import dev.tagyard.port.Range;
import dev.tagyard.port.Scan;
import dev.tagyard.port.ScanKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Reads the keys of every tagging of some entities, within the work budget. */
final class TaggingsOfEntities {
  private TaggingsOfEntities() {}

  /** Visits those that the scope keeps a block at a time, one entity after another. */
  static CompletableFuture<Void> forEach(
      Effort effort, Scope scope, Function<List<TaggingKey>, CompletableFuture<Void>> visitor) {
    List<EntityRef> entities = scope.entities().stream().filter(scope::keeps).toList();
    return Loops.iterate(
            0,
            index -> index == entities.size(),
            index ->
                effort
                    .scanAll(
                        Range.of(
                            Scan.OF_ENTITY,
                            entities.get(index).type().value(),
                            entities.get(index).id()),
                        keys ->
                            visitor.apply(
                                keys.stream()
                                    .map(ScanKey::tagging)
                                    .filter(key -> scope.keeps(key.tagger()))
                                    .toList()))
                    .thenApply(done -> index + 1))
        .thenAccept(done -> {});
  }
}
