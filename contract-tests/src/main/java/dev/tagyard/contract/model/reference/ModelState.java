package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that the model knows of one tenant and the system. Every value in it is immutable. */
final class ModelState {
  /** The latest event about an entity. */
  record Stamp(int number, Instant time) {}

  /** A rule that has no trigger or reverts, and that has fired on an entity and still holds. */
  record Holding(String rule, EntityRef entity) {}

  /** An entity gained or lost a tag. */
  record Turn(TagId tag, Effect effect, Cause cause) {}

  Instant now;
  TenantPolicy policy = TenantPolicy.DEFAULT;
  final SortedMap<TagId, Tag> tags = new TreeMap<>();

  /** Each tag that was deleted or merged away, as it last was. */
  final Map<TagId, Tag> retired = new HashMap<>();

  final SortedMap<TaggingKey, Tagging> taggings = new TreeMap<>();
  final Map<EntityRef, Map<String, Object>> states = new HashMap<>();
  final SortedMap<EntityRef, Stamp> stamps = new TreeMap<>();
  final SortedMap<String, Rule<TagId>> systemRules = new TreeMap<>();
  final SortedMap<String, Rule<TagId>> rules = new TreeMap<>();
  final Set<Holding> holdings = new HashSet<>();

  /** The holdings whose action was refused. */
  final Set<Holding> refused = new HashSet<>();

  /** The holdings whose tagging a group displaced, with that tagging; the latest is last. */
  final Map<Holding, Tagging> displaced = new LinkedHashMap<>();

  final List<ModelEvent> events = new ArrayList<>();
  final Set<RareCase> rareCases = EnumSet.noneOf(RareCase.class);

  /** The names that merges have given to system tags, in this tenant only. */
  final Map<TagName, TagId> mergedNames = new HashMap<>();

  /** What rules have yet to hear of the entity that is being written. */
  final List<Turn> turns = new ArrayList<>();

  /** The entities to which anything has happened since rules last looked. */
  final Set<EntityRef> stirred = new HashSet<>();

  /** Those of them whose taggings have changed. */
  final Set<EntityRef> retagged = new HashSet<>();

  ModelState(Instant now) {
    this.now = now;
  }

  ModelState copy() {
    var copy = new ModelState(now);
    copy.policy = policy;
    copy.tags.putAll(tags);
    copy.retired.putAll(retired);
    copy.taggings.putAll(taggings);
    copy.states.putAll(states);
    copy.stamps.putAll(stamps);
    copy.systemRules.putAll(systemRules);
    copy.rules.putAll(rules);
    copy.holdings.addAll(holdings);
    copy.refused.addAll(refused);
    copy.displaced.putAll(displaced);
    copy.events.addAll(events);
    copy.rareCases.addAll(rareCases);
    copy.mergedNames.putAll(mergedNames);
    return copy;
  }

  static void refuseIf(boolean condition, Code code) {
    if (condition) {
      throw new Refusal(code, "refused by the model");
    }
  }

  static boolean allows(EntityTypes types, EntityRef entity) {
    return types.listed().isEmpty() || types.listed().contains(entity.type());
  }

  Tag tag(TagId id) {
    return Objects.requireNonNull(tags.get(id));
  }

  /** The tenant's own names come before the system's. */
  Optional<Tag> find(TagRef ref) {
    if (ref instanceof TagId id) {
      return Optional.ofNullable(tags.get(id));
    }
    return named(ref, TagKind.CUSTOM)
        .or(() -> Optional.ofNullable(mergedNames.get(ref)).map(this::tag))
        .or(() -> named(ref, TagKind.SYSTEM));
  }

  Optional<Tag> named(TagRef ref, TagKind kind) {
    return tags.values().stream()
        .filter(tag -> tag.kind() == kind)
        .filter(
            tag -> tag.id().equals(ref) || tag.name().equals(ref) || tag.aliases().contains(ref))
        .findFirst();
  }

  /** A tag as the tenant sees it, with the names that were merged into it. */
  Tag seen(Tag tag) {
    List<TagName> aliases = new ArrayList<>(tag.aliases());
    mergedNames.forEach(
        (name, target) -> {
          if (target.equals(tag.id())) {
            aliases.add(name);
          }
        });
    return tag.withAliases(aliases);
  }

  List<Tagging> where(Predicate<Tagging> test) {
    return taggings.values().stream().filter(test).toList();
  }

  List<Tagging> on(EntityRef entity, Predicate<Tagging> test) {
    return where(tagging -> tagging.entity().equals(entity) && test.test(tagging));
  }

  List<Tagging> of(EntityRef entity, TagId tag) {
    return on(entity, tagging -> tagging.tag().equals(tag));
  }

  boolean has(EntityRef entity, TagId tag) {
    return of(entity, tag).stream().anyMatch(Tagging::isActive);
  }

  /** Stores a tagging, or drops it if that is what the type of event says. */
  void change(EventType type, Tagging tagging, Cause cause, Actor actor) {
    boolean had = has(tagging.entity(), tagging.tag());
    if (type == EventType.TAGGING_REMOVED || type == EventType.TAGGING_EXPIRED) {
      taggings.remove(tagging.key());
    } else {
      taggings.put(tagging.key(), tagging);
    }
    if (had != has(tagging.entity(), tagging.tag())) {
      turns.add(new Turn(tagging.tag(), had ? Effect.LOST : Effect.GAINED, cause));
    }
    if (type == EventType.TAGGING_REMOVED) {
      allRules().forEach((name, rule) -> tellOfRemoval(name, rule, tagging, cause));
    }
    events.add(
        new ModelEvent(type, tagging.entity().toString(), now, actor, cause, tagging, List.of()));
    stirred.add(tagging.entity());
    retagged.add(tagging.entity());
    stamps.put(tagging.entity(), new Stamp(events.size(), now));
  }

  /** In the order in which they run. */
  Map<String, Rule<TagId>> allRules() {
    Map<String, Rule<TagId>> all = new LinkedHashMap<>(systemRules);
    all.putAll(rules);
    return all;
  }

  boolean hasQueries() {
    return allRules().values().stream().anyMatch(rule -> rule.matches() != null);
  }

  /** Whether two tags share a group, or a key that has one value. */
  boolean exclude(Tag first, Tag second) {
    return (first.group() != null
            && second.group() != null
            && TagName.of(first.group()).equals(TagName.of(second.group())))
        || policy.singleValued().stream()
            .anyMatch(
                key ->
                    Stream.of(first, second)
                        .allMatch(tag -> tag.name().value().startsWith(key + ":")));
  }

  /** Returns whether it was held. */
  boolean release(Holding holding) {
    refused.remove(holding);
    displaced.remove(holding);
    return holdings.remove(holding);
  }

  private void tellOfRemoval(String name, Rule<TagId> rule, Tagging removed, Cause cause) {
    var holding = new Holding(name, removed.entity());
    if (!RuleRun.applied(rule).equals(Optional.of(removed.tag())) || !RuleRun.stands(rule)) {
      return;
    }
    if (cause == Cause.GROUP && removed.tagger().id().equals("rule:" + name)) {
      release(holding);
      holdings.add(holding);
      displaced.put(holding, removed);
    } else if (cause == Cause.REQUEST && !has(removed.entity(), removed.tag())) {
      refused.remove(holding);
    }
  }

  void remove(List<Tagging> unwanted, Cause cause, Actor actor) {
    unwanted.forEach(tagging -> change(EventType.TAGGING_REMOVED, tagging, cause, actor));
  }

  void announce(EventType type, Object subject, Actor actor, String... detail) {
    events.add(new ModelEvent(type, subject.toString(), now, actor, null, null, List.of(detail)));
    if (subject instanceof EntityRef entity) {
      stirred.add(entity);
      stamps.put(entity, new Stamp(events.size(), now));
    }
  }
}
