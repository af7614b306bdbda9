package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.EntityView;
import dev.tagyard.contract.model.reference.States;
import dev.tagyard.domain.Code;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.schedule.ScheduleRequest;
import dev.tagyard.domain.schedule.Span;
import dev.tagyard.domain.search.Bulk;
import dev.tagyard.domain.search.Search;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.BatchStep;
import dev.tagyard.domain.tagging.Entity;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.IfMatch;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagging;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Random writes to entities. */
final class WriteSteps {
  private final RandomValues choices;
  private final Map<EntityRef, String> versionsRead = new HashMap<>();
  private final Map<EntityRef, Integer> revisionsRead = new LinkedHashMap<>();

  WriteSteps(RandomValues choices) {
    this.choices = choices;
  }

  Step write() {
    return write(choices.entity(), operation());
  }

  /** Applies or removes a tagging that is there already. */
  Step revisit() {
    Tagging tagging = choices.tagging().filter(it -> !it.tagger().isRule()).orElse(null);
    if (tagging == null) {
      return write();
    }
    String tag = tagging.tag().value();
    return write(
        tagging.entity(),
        choices.oneIn(4) ? Remove.tags(tag) : detailed(Apply.tags(tag).by(tagging.tagger().id())));
  }

  /** Applies a tag where another of its group is, if there is such a place. */
  Optional<Step> contest() {
    List<Tag> tags = choices.tags().stream().filter(tag -> tag.group() != null).toList();
    List<Map.Entry<EntityRef, String>> contests = new ArrayList<>();
    for (Tagging tagging : choices.taggings()) {
      for (Tag held : tags.stream().filter(tag -> tag.id().equals(tagging.tag())).toList()) {
        tags.stream()
            .filter(rival -> !rival.equals(held) && Objects.equals(rival.group(), held.group()))
            .forEach(rival -> contests.add(Map.entry(tagging.entity(), rival.id().value())));
      }
    }
    if (contests.isEmpty()) {
      return Optional.empty();
    }
    Map.Entry<EntityRef, String> contest = choices.oneOf(contests);
    return Optional.of(write(contest.getKey(), apply(List.of(contest.getValue()))));
  }

  /** Reads an entity, and keeps its version for {@link #conditionalWrite}. */
  Step read() {
    EntityRef entity = choices.entity();
    return new Step(
        Step.Kind.QUESTION,
        "entity",
        List.of(entity),
        target -> {
          Entity found = target.tenant().entity(entity).join();
          versionsRead.put(entity, found.version());
          return EntityView.of(found);
        },
        model -> {
          revisionsRead.put(entity, model.lookups().revision(entity));
          return model.lookups().entity(entity);
        });
  }

  Step conditionalWrite() {
    if (revisionsRead.isEmpty()) {
      return read();
    }
    EntityRef entity = choices.oneOf(List.copyOf(revisionsRead.keySet()));
    Operation operation = operation();
    return new Step(
        Step.Kind.WRITE,
        "write if unchanged since read",
        List.of(entity, operation),
        target -> {
          var ifMatch = IfMatch.version(Objects.requireNonNull(versionsRead.get(entity)));
          return EntityView.of(target.tenant().write(entity, operation, ifMatch).join());
        },
        model ->
            Objects.equals(revisionsRead.get(entity), model.lookups().revision(entity))
                ? model.write(entity, operation, "anonymous")
                : Code.PRECONDITION_FAILED);
  }

  Step batch() {
    List<BatchStep> steps =
        choices.some(3, () -> new BatchStep(operation(), choices.some(3, choices::entity)));
    return new Step(
        Step.Kind.BATCH,
        "batch",
        steps,
        target ->
            target.tenant().batch(steps).join().stream()
                .map(
                    it ->
                        List.of(
                            it.entity(), it.refusal() == null ? Step.DONE : it.refusal().code()))
                .toList(),
        model -> {
          List<Object> results = new ArrayList<>();
          for (BatchStep step : steps) {
            for (EntityRef entity : step.entities()) {
              Object result =
                  Step.outcome(() -> model.write(entity, step.operation(), "anonymous"));
              results.add(List.of(entity, result instanceof Code ? result : Step.DONE));
            }
          }
          return results;
        });
  }

  Step bulk(Search filter) {
    List<String> tags = choices.some(2, choices::tag);
    Bulk bulk =
        choices.oneIn(2)
            ? Bulk.apply(filter, detailed(Apply.tags(tags).by(choices.person())))
            : Bulk.remove(
                filter, choices.perhaps(2, Remove.tags(tags), it -> it.by(choices.tagger())));
    return new Step(
        Step.Kind.JOB,
        "bulk",
        List.of(bulk),
        target -> {
          CompletableFuture<Job> started = target.tenant().bulk(bulk);
          target.finish(started);
          Job job = target.tenant().job(started.join().id()).join();
          return List.of(job.processed(), job.changed(), job.refused());
        },
        model -> model.bulk(bulk));
  }

  private Step write(EntityRef entity, Operation operation) {
    String caller = choices.person();
    return new Step(
        Step.Kind.WRITE,
        "write",
        List.of(entity, operation, caller),
        target ->
            EntityView.of(target.tenant().as(caller).write(entity, operation, IfMatch.ANY).join()),
        model -> model.write(entity, operation, caller));
  }

  private Operation operation() {
    return switch (choices.between(1, 24)) {
      case 1 -> new Forget();
      case 2 -> new Replace(apply(choices.oneIn(3) ? List.of() : choices.some(3, choices::tag)));
      case 3, 4 ->
          choices.perhaps(
              2, Remove.tags(choices.some(2, choices::tag)), it -> it.by(choices.tagger()));
      case 5, 6, 7 -> new PutState(States.text(state()));
      case 8, 9, 10 -> new PatchState(patch());
      default -> apply(choices.some(choices.oneIn(2) ? 1 : 3, choices::tag));
    };
  }

  private Apply apply(List<String> tags) {
    return detailed(choices.perhaps(2, Apply.tags(tags), it -> it.by(choices.person())));
  }

  private Apply detailed(Apply bare) {
    Apply apply =
        choices.perhaps(
            6,
            bare,
            it ->
                it.metadata(
                    choices.oneIn(3)
                        ? null
                        : States.text(
                            Map.of(choices.oneOf(List.of("m", "n")), choices.between(1, 2)))));
    return choices.oneIn(3)
        ? apply
        : apply.schedule(
            new ScheduleRequest(
                choices.field(6, choices::time),
                choices.field(4, choices::span),
                choices.field(7, choices::time),
                choices.field(2, () -> choices.oneIn(6) ? Span.parse("P1M") : choices.span()),
                choices.field(2, () -> choices.oneOf(OnEnd.class)),
                ZoneOffset.ofHours(choices.between(-12, 12))));
  }

  private Map<String, Object> state() {
    Map<String, Object> state = new HashMap<>();
    if (!choices.oneIn(3)) {
      state.put("amount", choices.oneOf(List.<Object>of(49, 49, 50, 70, "lots")));
    }
    if (!choices.oneIn(3)) {
      state.put("stage", choices.oneOf(List.of("new", "quoted", "lost")));
    }
    return state;
  }

  private JsonText patch() {
    return choices.oneIn(4)
        ? JsonText.of("{\"%s\":null}".formatted(choices.oneOf(List.of("amount", "stage"))))
        : States.text(state());
  }
}
