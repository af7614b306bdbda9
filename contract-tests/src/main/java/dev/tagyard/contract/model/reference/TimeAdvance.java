package dev.tagyard.contract.model.reference;

import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The passing of time. Unlike the engine, the model deals with each instant as it comes. */
record TimeAdvance(ModelState model) {
  void until(Instant time) {
    for (Instant next = nextInstant(); !next.isAfter(time); next = nextInstant()) {
      model.now = next;
      List.copyOf(model.stamps.keySet()).forEach(this::pass);
    }
    model.now = time;
  }

  private Instant nextInstant() {
    return model.taggings.values().stream()
        .map(Tagging::schedule)
        .flatMap(schedule -> Stream.of(schedule.startsAt(), schedule.endsAt()))
        .filter(instant -> instant != null && instant.isAfter(model.now))
        .min(Comparator.naturalOrder())
        .orElse(Instant.MAX);
  }

  private void pass(EntityRef entity) {
    List<Tagging> ending = model.on(entity, it -> model.now.equals(it.schedule().endsAt()));
    List<Tagging> starting = model.on(entity, it -> model.now.equals(it.schedule().startsAt()));
    if (!ending.isEmpty() && !starting.isEmpty()) {
      model.rareCases.add(RareCase.END_AND_START_AT_ONE_INSTANT);
    }
    for (Tagging tagging : ending) {
      if (tagging.schedule().onEnd() == OnEnd.KEEP) {
        model.change(
            EventType.TAGGING_DEACTIVATED,
            tagging.withStatus(Status.ENDED),
            Cause.SCHEDULE,
            Actor.SCHEDULE);
      } else {
        model.change(EventType.TAGGING_EXPIRED, tagging, Cause.SCHEDULE, Actor.SCHEDULE);
      }
    }
    for (Tagging tagging : starting) {
      new TaggingPlacement(model)
          .put(
              EventType.TAGGING_ACTIVATED,
              tagging.withStatus(Status.ACTIVE),
              Cause.SCHEDULE,
              Actor.SCHEDULE);
    }
    new RuleRun(model, entity).run();
  }
}
