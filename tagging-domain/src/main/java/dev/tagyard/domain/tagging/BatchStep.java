package dev.tagyard.domain.tagging;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.entity.EntityRef;
import java.util.List;

/** One operation of a batch, on each of some entities. */
public record BatchStep(Operation operation, List<EntityRef> entities) {
  public BatchStep {
    entities = List.copyOf(entities);
  }

  /** Refuses a batch that is too large. */
  @Internal
  public static void requireWithinLimits(List<BatchStep> batch) {
    Limits.requireRequestWithin(
        Limits.ENTITIES_PER_CALL,
        batch.stream().mapToLong(step -> step.entities.size()).sum(),
        "entities");
    Limits.requireRequestWithin(
        Limits.TAGGINGS_PER_BATCH,
        batch.stream()
            .mapToLong(step -> (long) step.entities.size() * step.operation.tags().size())
            .sum(),
        "taggings");
  }
}
