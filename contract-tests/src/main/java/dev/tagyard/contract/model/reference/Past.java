package dev.tagyard.contract.model.reference;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagBrief;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.search.HistorySearch;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The model's answers about an entity's past, each by replaying its events from the start. */
public final class Past {
  private final ModelState model;

  Past(ModelState model) {
    this.model = model;
  }

  /** Oldest first. A search's tags select only events about taggings. */
  public List<ModelEvent> history(HistorySearch search) {
    Set<TagId> tags =
        search.tags().stream()
            .flatMap(ref -> model.find(ref).stream())
            .map(Tag::id)
            .collect(toSet());
    Instant from = requireNonNullElse(search.time().from(), Instant.MIN);
    Instant to = requireNonNullElse(search.time().to(), Instant.MAX);
    return about(search.entity())
        .filter(event -> !event.time().isBefore(from) && event.time().isBefore(to))
        .filter(
            event ->
                search.tags().isEmpty()
                    || (event.tagging() != null && tags.contains(event.tagging().tag())))
        .toList();
  }

  public EntityView asOf(EntityRef entity, Instant time) {
    ModelState.refuseIf(time.isAfter(model.now), Code.INVALID_REQUEST);
    List<ModelEvent> events = about(entity).filter(event -> !event.time().isAfter(time)).toList();
    Map<TaggingKey, Tagging> taggings = new HashMap<>();
    for (ModelEvent event : events) {
      Tagging tagging = event.tagging();
      if (tagging != null) {
        boolean gone =
            event.type() == EventType.TAGGING_REMOVED || event.type() == EventType.TAGGING_EXPIRED;
        taggings.compute(tagging.key(), (key, old) -> gone ? null : tagging);
      }
    }
    Map<Tag, Set<Tagger>> taggers =
        new TreeMap<>(Comparator.comparing(Tag::name).thenComparing(Tag::id));
    taggings.values().stream()
        .filter(Tagging::isActive)
        .forEach(
            tagging ->
                taggers
                    .computeIfAbsent(today(tagging.tag()), tag -> new HashSet<>())
                    .add(tagging.tagger()));
    List<Entity.HeldTag> held = new ArrayList<>();
    taggers.forEach((tag, its) -> held.add(new Entity.HeldTag(TagBrief.of(tag), its.size())));
    return new EntityView(
        entity, held, null, events.isEmpty() ? null : events.get(events.size() - 1).time());
  }

  private Tag today(TagId id) {
    if (model.tags.containsKey(id)) {
      return model.tag(id);
    }
    Tag last = requireNonNull(model.retired.get(id));
    return last.mergingInto() == null ? last : today(last.mergingInto());
  }

  private Stream<ModelEvent> about(EntityRef entity) {
    return model.events.stream().filter(event -> event.subject().equals(entity.toString()));
  }
}
