package dev.tagyard.engine.internal.files.backup;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.Tally;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds an entity's summary from its taggings, which may fill several commits. */
final class SummaryBuilder {
  private final EntitySummary entity;
  private final Map<TagId, Tally> tallies = new HashMap<>();
  private @Nullable Instant dueAt;
  private @Nullable EntitySummary written;

  SummaryBuilder(EntitySummary entity) {
    this.entity = entity;
  }

  void add(Tagging tagging) {
    tallies.merge(tagging.tag(), Tally.of(tagging), Tally::plus);
    dueAt = Times.earlier(dueAt, tagging.dueAt());
  }

  /** The change that brings the stored summary up to the taggings so far. */
  Optional<Change<EntitySummary>> takeChange() {
    EntitySummary before = written;
    written =
        new EntitySummary(
            entity.entity(),
            tallies,
            entity.state(),
            entity.holdingRules(),
            dueAt,
            entity.updatedAt(),
            entity.latestEventId());
    return written.equals(before) ? Optional.empty() : Optional.of(new Change<>(before, written));
  }
}
