package dev.tagyard.engine.internal.files.snapshot;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The records that some events say were written or deleted. */
record ChangedKeys(Set<TagId> tags, Set<EntityRef> entities, Set<TaggingKey> taggings) {
  static ChangedKeys of(List<Envelope> events) {
    var keys = new ChangedKeys(new HashSet<>(), new HashSet<>(), new HashSet<>());
    for (Envelope event : events) {
      if (Envelopes.isTaggingChange(event)) {
        keys.taggings.add(Envelopes.taggingChange(event).tagging().key());
      }
      if (event.type().startsWith("tag.")) {
        keys.tags.add(new TagId(event.subject()));
      } else if (event.subject().contains(":") && !isAboutRule(event)) {
        keys.entities.add(EntityRef.parse(event.subject()));
      }
    }
    return keys;
  }

  /** The subject of every other event with a colon in it is an entity. */
  private static boolean isAboutRule(Envelope event) {
    return Envelopes.typeOf(event)
        .filter(type -> type == EventType.RULE_SAVED || type == EventType.RULE_DELETED)
        .isPresent();
  }
}
