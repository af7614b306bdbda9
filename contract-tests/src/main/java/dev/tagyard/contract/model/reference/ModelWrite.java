package dev.tagyard.contract.model.reference;

import static dev.tagyard.contract.model.reference.ModelState.refuseIf;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** One caller's write to one entity. */
record ModelWrite(ModelState model, Catalog catalog, EntityRef entity, Actor actor) {
  void run(Operation operation) {
    var ruleRun = new RuleRun(model, entity);
    if (operation instanceof Apply apply) {
      apply(apply, resolve(apply));
    } else if (operation instanceof Replace replace) {
      replace(replace.with());
    } else if (operation instanceof Remove remove) {
      remove(remove);
    } else if (operation instanceof PutState put) {
      setState(States.read(put.state()), ruleRun);
    } else if (operation instanceof PatchState patch) {
      Map<String, Object> state = new HashMap<>(model.states.getOrDefault(entity, Map.of()));
      state.putAll(States.read(patch.patch()));
      state.values().removeIf(Objects::isNull);
      setState(state, ruleRun);
    } else {
      forget();
    }
    ruleRun.run();
  }

  List<Tag> resolve(Apply request) {
    ScheduleRequest times = request.schedule();
    refuseIf(
        (times.startsAt().value() != null && times.activateAfter().value() != null)
            || (times.endsAt().value() != null && times.activeFor().value() != null),
        Code.INVALID_SCHEDULE);
    List<Tag> tags =
        request.tags().stream().map(tag -> catalog.findOrCreate(tag, actor)).distinct().toList();
    refuseIf(
        tags.stream()
            .anyMatch(
                tag ->
                    tags.stream()
                        .anyMatch(other -> !other.equals(tag) && model.exclude(tag, other))),
        Code.GROUP_CONFLICT);
    return tags;
  }

  private void apply(Apply request, List<Tag> tags) {
    var placement = new TaggingPlacement(model);
    for (Tag tag : tags) {
      var key = new TaggingKey(entity, tag.id(), taggerOf(request));
      Optional<Tagging> living = placement.living(key);
      placement.place(
          key,
          placement.schedule(request.schedule(), tag, living.map(Tagging::schedule).orElse(null)),
          request
              .metadata()
              .or(living.map(Tagging::metadata).orElse(JsonText.EMPTY), JsonText.EMPTY),
          Cause.REQUEST,
          actor);
    }
  }

  private void replace(Apply request) {
    List<Tag> wanted = resolve(request);
    model.remove(
        model.on(
            entity,
            tagging ->
                tagging.tagger().equals(taggerOf(request))
                    && !wanted.contains(model.tag(tagging.tag()))),
        Cause.REQUEST,
        actor);
    apply(request, wanted);
  }

  private void remove(Remove request) {
    List<Tag> named =
        request.tags().stream().flatMap(tag -> model.find(tag.ref()).stream()).toList();
    model.remove(
        model.on(
            entity,
            tagging ->
                named.contains(model.tag(tagging.tag()))
                    && (request.tagger() == null || tagging.tagger().equals(request.tagger()))),
        Cause.REQUEST,
        actor);
  }

  private void setState(Map<String, Object> state, RuleRun ruleRun) {
    refuseIf(!ModelState.allows(model.policy.entityTypes(), entity), Code.ENTITY_TYPE_NOT_ALLOWED);
    if (state.equals(model.states.get(entity))) {
      ruleRun.stateRepeated();
      return;
    }
    Map<String, Object> before = model.states.getOrDefault(entity, Map.of());
    SortedSet<String> changed = new TreeSet<>(before.keySet());
    changed.addAll(state.keySet());
    changed.removeIf(field -> Objects.equals(before.get(field), state.get(field)));
    model.states.put(entity, state);
    model.announce(EventType.ENTITY_UPDATED, entity, actor, changed.toArray(String[]::new));
    ruleRun.stateChanged(changed);
  }

  private void forget() {
    if (model.stamps.containsKey(entity)) {
      model.remove(model.on(entity, tagging -> true), Cause.ENTITY_DELETED, actor);
      model.announce(EventType.ENTITY_DELETED, entity, actor);
      model.stamps.remove(entity);
      model.states.remove(entity);
      model
          .allRules()
          .keySet()
          .forEach(rule -> model.release(new ModelState.Holding(rule, entity)));
      model.turns.clear();
      model.retagged.remove(entity);
    }
  }

  private Tagger taggerOf(Apply request) {
    return request.tagger() == null ? Tagger.of(actor.id()) : request.tagger();
  }
}
