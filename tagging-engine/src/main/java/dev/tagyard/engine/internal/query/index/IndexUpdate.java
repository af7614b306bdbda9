package dev.tagyard.engine.internal.query.index;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.Change;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.engine.internal.support.memory.Footprint;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Envelope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run of events changes in an index. Applying it is idempotent, and it is prepared
 * beforehand so that no parsing is done under the index's lock.
 *
 * @param end the position after the last event
 */
record IndexUpdate(List<Step> steps, Checkpoint end) {
  private static final Set<EventType> TAG_SAVED =
      Set.of(EventType.TAG_CREATED, EventType.TAG_UPDATED);
  private static final Set<EventType> TAG_GONE =
      Set.of(EventType.TAG_DELETED, EventType.TAG_MERGED);

  /** One change to an index. */
  sealed interface Step {
    void applyTo(ActiveTaggings index);

    long bytes();
  }

  private record TaggingStep(TaggingKey key, boolean active, Instant appliedAt) implements Step {
    @Override
    public void applyTo(ActiveTaggings index) {
      String type = key.entity().type().value();
      if (active) {
        index.add(type, key.entity().id(), key.tag(), key.tagger().id(), appliedAt.toEpochMilli());
      } else {
        index.remove(type, key.entity().id(), key.tag(), key.tagger().id());
      }
    }

    @Override
    public long bytes() {
      return Footprint.KEY + 2L * (key.entity().id().length() + key.tagger().id().length());
    }
  }

  private record StateStep(EntityRef entity, boolean hasState) implements Step {
    @Override
    public void applyTo(ActiveTaggings index) {
      index.setHasState(entity.type().value(), entity.id(), hasState);
    }

    @Override
    public long bytes() {
      return Footprint.KEY + 2L * entity.id().length();
    }
  }

  /** The record is null for a tag that is gone. */
  private record TagStep(TagId id, @Nullable Tag record) implements Step {
    @Override
    public void applyTo(ActiveTaggings index) {
      index.tags().describe(id, record);
    }

    @Override
    public long bytes() {
      return record == null ? Footprint.KEY : Footprint.of(record);
    }
  }

  /** From a commit of this node's that has events. Its records need no parsing. */
  static IndexUpdate of(Commit commit) {
    List<Step> steps = new ArrayList<>();
    for (Change<Tag> change : commit.changes().tags()) {
      steps.add(new TagStep(change.latest().id(), change.after()));
    }
    for (Change<Tagging> change : commit.changes().taggings()) {
      if (isActive(change.before()) || isActive(change.after())) {
        steps.add(
            new TaggingStep(
                change.latest().key(), isActive(change.after()), change.latest().appliedAt()));
      }
    }
    for (Change<EntitySummary> change : commit.changes().entities()) {
      if (hasState(change.before()) != hasState(change.after())) {
        steps.add(new StateStep(change.latest().entity(), hasState(change.after())));
      }
    }
    return new IndexUpdate(steps, endOf(commit.events()));
  }

  /** From one or more events of the log. */
  static IndexUpdate of(List<Envelope> events) {
    return new IndexUpdate(
        events.stream().flatMap(event -> stepOf(event).stream()).toList(), endOf(events));
  }

  void applyTo(ActiveTaggings index) {
    steps.forEach(step -> step.applyTo(index));
  }

  long bytes() {
    return Footprint.sum(steps, Step::bytes);
  }

  private static Optional<Step> stepOf(Envelope event) {
    if (Envelopes.isTaggingChange(event)) {
      Fact.TaggingChanged change = Envelopes.taggingChange(event);
      Tagging tagging = change.tagging();
      return Optional.of(
          new TaggingStep(
              tagging.key(),
              tagging.isActive() && !change.type().deletesTagging(),
              tagging.appliedAt()));
    }
    EventType type = Envelopes.typeOf(event).orElse(null);
    if (type == EventType.ENTITY_UPDATED || type == EventType.ENTITY_DELETED) {
      return Optional.of(
          new StateStep(EntityRef.parse(event.subject()), type == EventType.ENTITY_UPDATED));
    }
    if (type != null && TAG_GONE.contains(type)) {
      return Optional.of(new TagStep(new TagId(event.subject()), null));
    }
    if (type != null && TAG_SAVED.contains(type)) {
      // Skip system tags: a merge into one is in this log, but its later changes are not.
      return Optional.of(TagJson.read(Fields.stored("the event's data", event.data())))
          .filter(tag -> tag.kind() == TagKind.CUSTOM)
          .map(tag -> new TagStep(tag.id(), tag));
    }
    return Optional.empty();
  }

  private static boolean isActive(@Nullable Tagging tagging) {
    return tagging != null && tagging.isActive();
  }

  private static boolean hasState(@Nullable EntitySummary summary) {
    return summary != null && summary.state() != null;
  }

  private static Checkpoint endOf(List<Envelope> events) {
    return Envelopes.checkpoint(events.get(events.size() - 1));
  }
}
