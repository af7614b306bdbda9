package dev.tagyard.domain.decision;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The changes to one entity that an undo takes back.
 *
 * @param changes oldest first
 * @param redacted the taggings among them whose events have lost their content
 * @param deletedEntity whether the latest deletion of the entity is one of them
 * @param version the entity's version after them; null if other changes came between them
 */
public record EntityChanges(
    EntityRef entity,
    List<Fact.TaggingChanged> changes,
    Set<TaggingKey> redacted,
    boolean deletedEntity,
    @Nullable String version) {

  /** Each tagging's changes, oldest first. */
  SortedMap<TaggingKey, List<Fact.TaggingChanged>> byTagging() {
    SortedMap<TaggingKey, List<Fact.TaggingChanged>> grouped = new TreeMap<>();
    changes.forEach(
        change ->
            grouped.computeIfAbsent(change.tagging().key(), key -> new ArrayList<>()).add(change));
    return grouped;
  }
}
