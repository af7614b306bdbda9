package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.tagging.Entity;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Entity}, less the ids that only the engine can know. */
public record EntityView(
    EntityRef ref,
    List<Entity.HeldTag> tags,
    @Nullable JsonText state,
    @Nullable Instant updatedAt) {
  public static EntityView of(Entity entity) {
    return new EntityView(entity.ref(), entity.tags(), entity.state(), entity.updatedAt());
  }
}
