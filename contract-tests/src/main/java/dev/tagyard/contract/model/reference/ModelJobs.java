package dev.tagyard.contract.model.reference;

import static dev.tagyard.contract.model.reference.ModelState.refuseIf;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.rule.Rule;
import dev.tagyard.domain.schedule.Schedule;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What jobs do, done at once. */
record ModelJobs(ModelState model, Catalog catalog) {
  void deleteTag(TagRef ref) {
    Tag tag = unused(ref, Rule::tags);
    model.announce(EventType.TAG_UPDATED, tag.id(), Actor.ANONYMOUS);
    handOver(tag, tag.parent());
    onEachEntity(
        entity -> model.remove(model.of(entity, tag.id()), Cause.TAG_DELETED, ModelEvent.JOB));
    model.tags.remove(tag.id());
    model.retired.put(tag.id(), tag);
    model.announce(EventType.TAG_DELETED, tag.id(), ModelEvent.JOB);
    refreshQueries();
  }

  void merge(TagRef ref, TagRef into) {
    refuseIf(
        model.find(into).isPresent() && model.find(into).equals(model.find(ref)),
        Code.INVALID_MERGE);
    Tag source = unused(ref, Rule::triggerAndAction);
    refuseIf(model.find(into).isEmpty(), Code.UNKNOWN_TAG);
    Tag target = model.find(into).orElseThrow();
    refuseIf(
        target.archived() || catalog.isUsedOutside(source, target.entityTypes()),
        Code.INVALID_MERGE);
    if (new Terms(model).chain(target.id()).contains(source)) {
      model.rareCases.add(RareCase.MERGE_INTO_A_TAG_BELOW);
      model.tags.put(target.id(), target.withParent(source.parent()));
      model.announce(EventType.TAG_UPDATED, target.id(), Actor.ANONYMOUS);
    }
    model.rules.replaceAll(
        (name, rule) -> rule.map(tag -> tag.equals(source.id()) ? target.id() : tag));
    handOver(source, target.id());

    if (target.kind() == TagKind.SYSTEM) {
      model.rareCases.add(RareCase.MERGE_INTO_SYSTEM_TAG);
      source.names().forEach(name -> model.mergedNames.put(name, target.id()));
    } else {
      model.tags.put(
          target.id(),
          model
              .tag(target.id())
              .withAliases(
                  Stream.concat(target.aliases().stream(), source.names().stream()).toList()));
    }
    onEachEntity(entity -> move(model.of(entity, source.id()), target));
    model.tags.remove(source.id());
    model.retired.put(source.id(), source.withStatus(source.status(), target.id()));
    model.announce(EventType.TAG_MERGED, source.id(), ModelEvent.JOB);
    model.announce(EventType.TAG_UPDATED, target.id(), ModelEvent.JOB);
    refreshQueries();
  }

  private void handOver(Tag parent, @Nullable TagId heir) {
    for (Tag child : List.copyOf(model.tags.values())) {
      if (parent.id().equals(child.parent())) {
        model.rareCases.add(RareCase.CHILD_HANDED_OVER);
        model.tags.put(child.id(), child.withParent(heir));
        model.announce(EventType.TAG_UPDATED, child.id(), ModelEvent.JOB);
      }
    }
  }

  private void refreshQueries() {
    if (model.hasQueries()) {
      refresh();
    }
  }

  void refresh() {
    for (EntityRef entity : List.copyOf(model.stamps.keySet())) {
      var ruleRun = new RuleRun(model, entity);
      ruleRun.catalogChanged();
      ruleRun.run();
    }
  }

  void removeTagger(Tagger tagger) {
    onEachEntity(
        entity ->
            model.remove(
                model.on(entity, tagging -> tagging.tagger().equals(tagger)),
                Cause.REQUEST,
                ModelEvent.JOB));
  }

  /** A system rule must name tags that exist. */
  void saveRule(TagKind kind, Rule<String> given) {
    Rule<TagId> rule =
        given.map(
            typed ->
                kind == TagKind.SYSTEM
                    ? catalog.own(kind, TagRef.parse(typed)).id()
                    : catalog.findOrCreate(TagSpelling.of(typed), Actor.ANONYMOUS).id());
    Rule<TagId> before = rulesOf(kind).put(fullName(kind, rule.name()), rule);
    refuseIf(
        Stream.concat(Stream.of("unlisted"), listedTypes())
            .map(type -> EntityRef.of(type, "any"))
            .anyMatch(entity -> leadsTo(rule, entity, rule, Set.of())),
        Code.INVALID_RULE);
    if (!rule.equals(before)) {
      ruleChanged(kind, rule.name(), before, rule);
    } else {
      for (EntityRef entity : List.copyOf(model.stamps.keySet())) {
        new RuleRun(model, entity).ruleRepeated(fullName(kind, rule.name()), rule);
      }
    }
  }

  private Stream<String> listedTypes() {
    return model.allRules().values().stream().flatMap(rule -> rule.entityTypes().names().stream());
  }

  /**
   * Whether a chain of rules, each depending on the tag of the one before, leads from one to
   * another.
   */
  private boolean leadsTo(
      Rule<TagId> rule, EntityRef entity, Rule<TagId> last, Set<Rule<TagId>> used) {
    if (!ModelState.allows(rule.entityTypes(), entity) || used.contains(rule)) {
      return false;
    }
    Set<Rule<TagId>> chain = new HashSet<>(used);
    chain.add(rule);
    var terms = new Terms(model);
    return terms.dependsOn(last, rule)
        || model.allRules().values().stream()
            .filter(next -> terms.dependsOn(next, rule))
            .anyMatch(next -> leadsTo(next, entity, last, chain));
  }

  void deleteRule(TagKind kind, String name) {
    Rule<TagId> before = rulesOf(kind).remove(fullName(kind, name));
    refuseIf(before == null, Code.NOT_FOUND);
    ruleChanged(kind, name, before, null);
  }

  private void ruleChanged(
      TagKind kind, String name, @Nullable Rule<TagId> before, @Nullable Rule<TagId> after) {
    if (kind == TagKind.CUSTOM) {
      model.announce(
          after == null ? EventType.RULE_DELETED : EventType.RULE_SAVED, name, Actor.ANONYMOUS);
    }
    for (EntityRef entity : List.copyOf(model.stamps.keySet())) {
      new RuleRun(model, entity)
          .ruleChanged(
              fullName(kind, name), Optional.ofNullable(before), Optional.ofNullable(after));
    }
  }

  private void move(List<Tagging> taggings, Tag target) {
    Map<TaggingKey, Tagging> before = Map.copyOf(model.taggings);
    model.remove(taggings, Cause.MERGE, ModelEvent.JOB);
    for (Tagging tagging : taggings) {
      Tagging moved = tagging.movedTo(target.id());
      Tagging there = before.get(moved.key());
      if (there == null) {
        model.change(EventType.TAGGING_APPLIED, moved, Cause.MERGE, ModelEvent.JOB);
      } else {
        model.rareCases.add(RareCase.MERGE_MET_A_TAGGER_WITH_BOTH);
        Tagging joined = join(moved, there);
        if (!joined.equals(there)) {
          model.change(EventType.TAGGING_UPDATED, joined, Cause.MERGE, ModelEvent.JOB);
        }
      }
    }
  }

  private Tagging join(Tagging source, Tagging target) {
    Function<Tagging, Instant> start =
        it -> requireNonNullElse(it.schedule().startsAt(), it.appliedAt());
    Function<Tagging, Instant> end = it -> requireNonNullElse(it.schedule().endsAt(), Instant.MAX);
    List<Tagging> both = List.of(target, source); // The target wins ties.
    Map<String, Object> fields = new HashMap<>(States.read(source.metadata()));
    fields.putAll(States.read(target.metadata()));
    JsonText metadata = States.text(fields);
    Tagging first = Collections.min(both, comparing(start));
    Tagging last = Collections.max(both, comparing(end));
    if (start.apply(source).isAfter(end.apply(target))
        || start.apply(target).isAfter(end.apply(source))) {
      Tagging kept =
          both.stream()
              .filter(it -> it.status() != Status.ENDED)
              .min(comparing(start))
              .orElse(last);
      return new Tagging(kept.key(), kept.status(), kept.appliedAt(), kept.schedule(), metadata);
    }
    var schedule =
        new Schedule(
            first.schedule().startsAt(), last.schedule().endsAt(), last.schedule().onEnd());
    Instant appliedAt = Collections.min(List.of(source.appliedAt(), target.appliedAt()));
    return new Tagging(target.key(), schedule.statusAt(model.now), appliedAt, schedule, metadata);
  }

  /** A custom tag that no rule names. */
  private Tag unused(TagRef ref, Function<Rule<TagId>, List<TagId>> needed) {
    Tag tag = catalog.own(TagKind.CUSTOM, ref);
    refuseIf(
        model.rules.values().stream().anyMatch(rule -> needed.apply(rule).contains(tag.id())),
        Code.TAG_IN_USE);
    return tag;
  }

  private void onEachEntity(Consumer<EntityRef> work) {
    for (EntityRef entity : List.copyOf(model.stamps.keySet())) {
      work.accept(entity);
      new RuleRun(model, entity).run();
    }
  }

  private Map<String, Rule<TagId>> rulesOf(TagKind kind) {
    return kind == TagKind.SYSTEM ? model.systemRules : model.rules;
  }

  private static String fullName(TagKind kind, String name) {
    return kind == TagKind.SYSTEM ? "system/" + name : name;
  }
}
