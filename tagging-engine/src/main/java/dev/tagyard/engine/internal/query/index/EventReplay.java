package dev.tagyard.engine.internal.query.index;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.TagJson;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Turns events into idempotent changes to an index. */
final class EventReplay {
  private static final Set<EventType> TAG_SAVED =
      Set.of(EventType.TAG_CREATED, EventType.TAG_UPDATED);
  private static final Set<EventType> TAG_GONE =
      Set.of(EventType.TAG_DELETED, EventType.TAG_MERGED);

  private EventReplay() {}

  /** Parses the events and returns their change, so that the slow parsing needs no lock. */
  static Consumer<ActiveTaggings> of(List<Envelope> events) {
    List<Consumer<ActiveTaggings>> changes =
        events.stream().flatMap(event -> changeOf(event).stream()).toList();
    return index -> changes.forEach(change -> change.accept(index));
  }

  private static Optional<Consumer<ActiveTaggings>> changeOf(Envelope event) {
    if (Envelopes.isTaggingChange(event)) {
      return Optional.of(changeOf(Envelopes.taggingChange(event)));
    }
    EventType type = Envelopes.typeOf(event).orElse(null);
    if (type != null && TAG_GONE.contains(type)) {
      return Optional.of(index -> index.tags().describe(new TagId(event.subject()), null));
    }
    if (type != null && TAG_SAVED.contains(type)) {
      // Skip system tags: a merge into one is in this log, but its later changes are not.
      return Optional.of(TagJson.read(Fields.stored("the event's data", event.data())))
          .filter(tag -> tag.kind() == TagKind.CUSTOM)
          .map(tag -> index -> index.tags().describe(tag.id(), tag));
    }
    return Optional.empty();
  }

  private static Consumer<ActiveTaggings> changeOf(Fact.TaggingChanged change) {
    Tagging tagging = change.tagging();
    String type = tagging.entity().type().value();
    String id = tagging.entity().id();
    return tagging.isActive() && !change.type().deletesTagging()
        ? index -> index.add(type, id, tagging.tag(), tagging.tagger().id())
        : index -> index.remove(type, id, tagging.tag(), tagging.tagger().id());
  }
}
