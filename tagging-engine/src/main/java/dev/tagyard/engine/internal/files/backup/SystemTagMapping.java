package dev.tagyard.engine.internal.files.backup;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.engine.internal.files.snapshot.DocumentReferences;
import dev.tagyard.engine.internal.files.snapshot.StoredTenant;
import dev.tagyard.engine.internal.support.Envelopes;
import dev.tagyard.port.Envelope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Maps a backup's system tags to the target store's. Two stores may give the same system tag
 * different ids, so a tag that is not found by id is looked up by name.
 */
final class SystemTagMapping {
  private static final int MAX_NEEDED = 10_000;
  private static final int NAMES_SHOWN = 100;

  private final Map<TagId, TagName> needed = new LinkedHashMap<>();
  private final Map<String, String> renumbered = new HashMap<>();
  private final Set<TagId> found = new HashSet<>();

  void need(Line.NeededTag tag) {
    needed.put(tag.id(), tag.name());
    Limits.requireRequestWithin(MAX_NEEDED, needed.size(), "system tags");
  }

  /** Refuses, naming each tag that the target lacks. */
  void findIn(StoredTenant system) {
    system.tags(needed.keySet()).forEach(tag -> found.add(tag.id()));
    needed.keySet().removeAll(found);
    Map<TagName, TagId> byName = new HashMap<>();
    system
        .tagsNamed(needed.values())
        .forEach(tag -> tag.names().forEach(name -> byName.put(name, tag.id())));
    List<TagName> lacking = new ArrayList<>();
    needed.forEach(
        (id, name) -> {
          TagId local = byName.get(name);
          if (local != null && found.add(local)) {
            renumbered.put(id.value(), local.value());
          } else {
            lacking.add(name);
          }
        });
    if (!lacking.isEmpty()) {
      throw Code.UNKNOWN_TAG.refusal(
          "the target lacks these system tags: %s%s; create them, then restore again",
          lacking.stream().limit(NAMES_SHOWN).map(name -> "'" + name + "'").collect(joining(", ")),
          lacking.size() > NAMES_SHOWN ? " and more" : "");
    }
  }

  boolean has(TagId id) {
    return found.contains(id);
  }

  /** The line, with the target's ids. */
  Line translate(Line line) {
    if (renumbered.isEmpty()) {
      return line;
    }
    if (line instanceof Line.OfTagging of) {
      return new Line.OfTagging(of.tagging().movedTo(translate(of.tagging().tag())));
    }
    if (line instanceof Line.OfTag of) {
      Tag tag = of.tag();
      TagId target = tag.mergingInto();
      TagId parent = tag.parent();
      return new Line.OfTag(
          tag.withStatus(tag.status(), target == null ? null : translate(target))
              .withParent(parent == null ? null : translate(parent)));
    }
    if (line instanceof Line.OfDocument of) {
      return new Line.OfDocument(of.kind(), translate(of.id()), translate(of.data()));
    }
    return line instanceof Line.OfEvent of ? new Line.OfEvent(translate(of.event())) : line;
  }

  private Envelope translate(Envelope event) {
    return Envelopes.withData(event, translate(event.data()));
  }

  private TagId translate(TagId id) {
    return new TagId(renumbered.getOrDefault(id.value(), id.value()));
  }

  private String translate(String text) {
    return DocumentReferences.TAG_ID
        .matcher(text)
        .replaceAll(id -> renumbered.getOrDefault(id.group(), id.group()));
  }
}
