package dev.tagyard.contract.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.engine.Outcomes;
import dev.tagyard.contract.model.reference.ModelEvent;
import dev.tagyard.contract.model.reference.States;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.event.Checkpoint;
import dev.tagyard.engine.event.EventQuery;
import dev.tagyard.engine.event.FeedEvent;
import dev.tagyard.engine.event.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A consumer of the feed. It rebuilds the taggings from events, and checks each event as it comes.
 */
final class Replay {
  private final SortedMap<TaggingKey, Tagging> taggings = new TreeMap<>();
  private final Map<TagName, TagId> newTags = new HashMap<>();
  private final Set<String> eventIds = new HashSet<>();
  private final List<ModelEvent> fresh = new ArrayList<>();
  private Checkpoint position = Checkpoint.START;

  /** Reads on until the feed reflects the clock. */
  void catchUp(Tenant tenant) {
    Outcomes.eventually(
        () -> tenant.events(EventQuery.from(Position.after(position)).limit(1_000)),
        page -> {
          page.items().forEach(this::take);
          assertThat(page.next()).as("where an unfiltered page ends").isEqualTo(position);
          return page.caughtUp() && page.asOf() == null;
        });
  }

  /** What was read since the last call of this. */
  List<ModelEvent> takeEvents() {
    List<ModelEvent> news = List.copyOf(fresh);
    fresh.clear();
    newTags.clear();
    return news;
  }

  /** The id of the tag that one of the events not yet taken created with this name. */
  Optional<TagId> newTag(TagName name) {
    return Optional.ofNullable(newTags.get(name));
  }

  /** By key. */
  List<Tagging> taggings() {
    return List.copyOf(taggings.values());
  }

  private void take(FeedEvent event) {
    assertThat(event.sequence()).as("the sequence of %s", event).isEqualTo(position.sequence() + 1);
    position = event.checkpoint();
    assertThat(eventIds.add(event.id())).as("whether the id of %s is new", event).isTrue();
    var type = EventType.valueOf(event.type().replace('.', '_').toUpperCase(Locale.ROOT));
    if (type == EventType.TAG_CREATED) {
      event.tags().forEach(tag -> newTags.put(tag.name(), tag.id()));
    }
    Optional<Fact.TaggingChanged> change = event.taggingChange();
    change.ifPresent(it -> replay(event, it));
    fresh.add(
        new ModelEvent(
            type,
            event.subject(),
            event.time(),
            event.actor().type() == Actor.Type.JOB ? ModelEvent.JOB : event.actor(),
            change.map(Fact.TaggingChanged::cause).orElse(null),
            change.map(Fact.TaggingChanged::tagging).orElse(null),
            detail(type, States.read(event.data()))));
  }

  private void replay(FeedEvent event, Fact.TaggingChanged change) {
    Tagging tagging = change.tagging();
    boolean had = has(tagging);
    if (change.type() == EventType.TAGGING_REMOVED || change.type() == EventType.TAGGING_EXPIRED) {
      assertThat(taggings.remove(tagging.key()))
          .as("the tagging before %s", event)
          .isEqualTo(tagging);
    } else {
      taggings.put(tagging.key(), tagging);
    }
    Effect effect = had ? Effect.LOST : Effect.GAINED;
    assertThat(change.effect())
        .as("the effect of %s", event)
        .isEqualTo(had == has(tagging) ? null : effect);
  }

  private boolean has(Tagging like) {
    return taggings.values().stream()
        .anyMatch(
            it ->
                it.isActive() && it.entity().equals(like.entity()) && it.tag().equals(like.tag()));
  }

  private static List<String> detail(EventType type, Map<String, Object> data) {
    if (type == EventType.RULE_FAILED) {
      return List.of(String.valueOf(data.get("code")));
    }
    return data.get("fields") instanceof List<?> fields
        ? fields.stream().map(String::valueOf).toList()
        : List.of();
  }
}
