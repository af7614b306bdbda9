package dev.tagyard.domain.decision;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Change;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.TenantId;
import dev.tagyard.domain.Words;
import dev.tagyard.domain.catalog.Subtree;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagEdit;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.entity.EntityType;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.Event;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.rule.Verdict;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.EntitySummary;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A tenant in plain maps, to which a decision's draft is committed. States read "a=1 b=2". */
final class MemoryRecords implements Records, JsonObjects {
  static final EntityRef DEAL = EntityRef.of("deal", "1");
  static final Actor ANN = Actor.caller("ann");
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  final Map<TagId, Tag> tags = new HashMap<>();
  final Map<TaggingKey, Tagging> taggings = new TreeMap<>();
  final List<LiveRule> rules = new ArrayList<>();
  final List<Event> events = new ArrayList<>();
  private final Map<EntityRef, EntitySummary> entities = new HashMap<>();
  final Map<TagId, Subtree> subtrees = new HashMap<>();
  TenantPolicy policy = TenantPolicy.DEFAULT;
  Instant now = START;
  private int ids;

  Draft draft() {
    return new Draft(this, now, () -> String.format("%026d", ++ids), this);
  }

  /** Commits a decision, and returns its events in short. */
  List<String> commit(Consumer<Draft> decision) {
    Draft draft = draft();
    decision.accept(draft);
    store(draft.tagChanges(), tags, Tag::id);
    store(draft.entityChanges(), entities, EntitySummary::entity);
    store(draft.taggingChanges(), taggings, Tagging::key);
    subtrees.putAll(draft.subtreeChanges());
    events.addAll(draft.events());
    return draft.events().stream().map(event -> describe(event.fact())).toList();
  }

  List<String> write(Operation operation) {
    return commit(draft -> EntityDecisions.decide(draft, DEAL, operation, ANN));
  }

  void create(TagEdit... edits) {
    Stream.of(edits).forEach(edit -> commit(draft -> TagDecisions.create(draft, edit, ANN)));
  }

  List<String> edit(String tag, TagEdit edit) {
    return commit(draft -> TagDecisions.update(draft, TagName.of(tag), edit, ANN));
  }

  List<String> pass(Duration span) {
    now = now.plus(span);
    return commit(draft -> assertThat(Transitions.settle(draft, DEAL, now)).isTrue());
  }

  /** Saves a rule whose condition, if any, is text that the state must contain. */
  void save(Rule<String> given) {
    commit(
        draft -> {
          Rule<TagId> rule = SettingDecisions.saveRule(draft, given, IfMatch.ANY, ANN).after();
          rules.removeIf(live -> live.qualifiedName().equals(rule.name()));
          rules.add(
              new LiveRule(
                  rule.name(),
                  rule,
                  state ->
                      rule.when() == null || state.text().contains(rule.when())
                          ? Verdict.TRUE
                          : Verdict.FALSE));
          rules.sort(comparing(LiveRule::qualifiedName));
        });
  }

  Tag tag(String name) {
    return tags(List.of(TagName.of(name))).get(TagName.of(name));
  }

  Tagging only() {
    assertThat(taggings).hasSize(1);
    return taggings.values().iterator().next();
  }

  List<String> has() {
    return draft().view(DEAL).tagNames();
  }

  static void assertRefused(Code code, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
  }

  @Override
  public TenantId tenant() {
    return TenantId.of("acme");
  }

  @Override
  public TenantPolicy policy() {
    return policy;
  }

  @Override
  public List<LiveRule> rules() {
    return rules;
  }

  @Override
  public long tagCount() {
    return tags.size();
  }

  @Override
  public Map<TagRef, Tag> tags(Collection<? extends TagRef> refs) {
    Map<TagRef, Tag> found = new HashMap<>();
    for (Tag tag : tags.values()) {
      Stream.<TagRef>concat(Stream.of(tag.id()), tag.names().stream())
          .filter(refs::contains)
          .forEach(ref -> found.put(ref, tag));
    }
    return found;
  }

  @Override
  public Map<TagId, Subtree> subtrees(Collection<TagId> wanted) {
    return wanted.stream()
        .filter(subtrees::containsKey)
        .distinct()
        .collect(Collectors.toMap(id -> id, subtrees::get));
  }

  @Override
  public List<TagId> mergeSources(TagId target) {
    return tags.values().stream()
        .filter(tag -> target.equals(tag.mergingInto()))
        .map(Tag::id)
        .toList();
  }

  @Override
  public EntitySummary entity(EntityRef entity) {
    return entities.getOrDefault(entity, EntitySummary.unknown(entity));
  }

  @Override
  public Map<TaggingKey, Tagging> taggings(Collection<TaggingKey> keys) {
    return keys.stream().filter(taggings::containsKey).collect(toMap(key -> key, taggings::get));
  }

  @Override
  public List<TaggingKey> keysOf(EntityRef entity) {
    return taggings.keySet().stream().filter(key -> key.entity().equals(entity)).toList();
  }

  @Override
  public List<TaggingKey> keysOf(EntityRef entity, Collection<TagId> ofTags) {
    return keysOf(entity).stream().filter(key -> ofTags.contains(key.tag())).toList();
  }

  @Override
  public List<TaggingKey> activeKeysOf(EntityRef entity, Collection<TagId> ofTags) {
    return keysOf(entity, ofTags).stream().filter(key -> taggings.get(key).isActive()).toList();
  }

  @Override
  public int partSize() {
    return Integer.MAX_VALUE;
  }

  @Override
  public Agenda agenda(EntityRef entity, Instant time) {
    return new Agenda(
        keysOf(entity).stream()
            .filter(key -> Times.reached(taggings.get(key).dueAt(), time))
            .toList(),
        keysOf(entity).stream()
            .map(key -> taggings.get(key).dueAt())
            .filter(due -> due != null && due.isAfter(time))
            .min(naturalOrder())
            .orElse(null),
        false);
  }

  @Override
  public Set<EntityType> typesTagged(TagId tag) {
    return taggings.keySet().stream()
        .filter(key -> key.tag().equals(tag))
        .map(key -> key.entity().type())
        .collect(toSet());
  }

  @Override
  public Optional<String> webhookNaming(TagId tag) {
    return Optional.empty();
  }

  @Override
  public Optional<String> jobNaming(TagId tag) {
    return Optional.empty();
  }

  @Override
  public JsonText canonical(String field, JsonText object) {
    return object;
  }

  @Override
  public JsonText merge(JsonText target, JsonText patch) {
    return patch;
  }

  @Override
  public JsonText join(JsonText preferred, JsonText other, int maxBytes) {
    return preferred;
  }

  @Override
  public List<String> changedFields(JsonText before, JsonText after) {
    return Stream.of(after.text().split(" "))
        .filter(field -> !before.text().contains(field))
        .map(field -> field.substring(0, field.indexOf('=')))
        .toList();
  }

  private static <K, V> void store(
      List<Change<V>> changes, Map<K, V> records, Function<V, K> keyOf) {
    for (Change<V> change : changes) {
      assertThat(change.before())
          .as("what a change replaces")
          .isEqualTo(records.get(keyOf.apply(change.latest())));
      records.compute(keyOf.apply(change.latest()), (key, old) -> change.after());
    }
  }

  private static String describe(Fact fact) {
    if (fact instanceof Fact.TaggingChanged change) {
      String type = change.type().text().replace("tagging.", "");
      String effect = change.effect() == null ? "" : " " + Words.of(change.effect());
      return type
          + " "
          + change.tag().name()
          + " by "
          + change.tagging().tagger()
          + " for "
          + Words.of(change.cause())
          + effect;
    }
    return fact.type().text();
  }
}
