package dev.tagyard.contract.model;

import dev.tagyard.contract.model.reference.Model;
import dev.tagyard.contract.model.reference.TagFields;
import dev.tagyard.domain.Field;
import dev.tagyard.domain.catalog.CountedTag;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.job.Job;
import dev.tagyard.domain.job.Undo;
import dev.tagyard.domain.schedule.OnEnd;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.engine.Tags;
import dev.tagyard.engine.Tenant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Random changes to tags and policy, and the jobs that remove taggings. */
record CatalogSteps(RandomValues choices) {
  Step create(TagKind kind) {
    boolean named = choices.oneIn(2);
    TagFields fields = fields(named ? choices.name() : null, named ? null : choices.name());
    return new Step(
        stepKind(kind),
        "create tag",
        List.of(kind, fields),
        target -> catalog(target, kind).create(fields.toEdit()).join(),
        model -> model.createTag(kind, fields));
  }

  Step update(TagKind kind) {
    String tag = kind == TagKind.SYSTEM ? systemTag().orElseGet(choices::tag) : choices.tag();
    return update(
        kind,
        tag,
        fields(choices.oneIn(3) ? choices.name() : null, choices.oneIn(5) ? choices.name() : null));
  }

  /** Puts a tag in the usual group, and changes nothing else. */
  Step group() {
    return update(
        TagKind.CUSTOM,
        choices.tag(),
        new TagFields(
            null,
            null,
            Field.absent(),
            null,
            Field.of("heat"),
            Field.absent(),
            Field.absent(),
            null,
            null,
            null,
            Field.absent()));
  }

  /** Moves a tag, and changes nothing else. */
  Step move() {
    return move(choices.tag(), choices.tag());
  }

  static Step move(String tag, String parent) {
    return update(
        TagKind.CUSTOM,
        tag,
        new TagFields(
            null,
            null,
            Field.absent(),
            null,
            Field.absent(),
            Field.absent(),
            Field.absent(),
            null,
            null,
            null,
            Field.of(parent)));
  }

  private static Step update(TagKind kind, String tag, TagFields fields) {
    boolean mayStartJob =
        fields.group().given()
            || fields.parent().given()
            || fields.name() != null
            || fields.aliases() != null;
    return new Step(
        kind == TagKind.CUSTOM && mayStartJob ? Step.Kind.JOB : stepKind(kind),
        "update tag",
        List.of(kind, tag, fields),
        target -> {
          CountedTag updated = catalog(target, kind).update(tag, fields.toEdit()).join();
          if (mayStartJob) {
            Step.Target.awaitJobs(
                kind == TagKind.SYSTEM ? target.node().system() : target.tenant());
          }
          return updated;
        },
        model -> model.updateTag(kind, tag, fields));
  }

  /** Makes the usual key single-valued, or no longer so. */
  Step singleValued() {
    TenantPolicy now = choices.model().lookups().policy();
    TenantPolicy policy =
        now.singleValued().isEmpty() ? now.singleValued("A") : now.singleValued(new String[0]);
    return new Step(
        Step.Kind.JOB,
        "set single-valued keys",
        List.of(policy),
        target -> {
          target.tenant().setPolicy(policy).join();
          Step.Target.awaitJobs(target.tenant());
          return Step.DONE;
        },
        Step.done(model -> model.setPolicy(policy)));
  }

  /** The policy that refuses nothing, with the present single-valued keys. */
  TenantPolicy openPolicy() {
    return TenantPolicy.DEFAULT.singleValued(
        choices.model().lookups().policy().singleValued().toArray(String[]::new));
  }

  /** A strict policy is soon lifted, or it would refuse most of a history. */
  Step policy() {
    TenantPolicy open = openPolicy();
    TenantPolicy policy =
        !choices.model().lookups().policy().equals(open)
            ? open
            : switch (choices.between(1, 6)) {
              case 1 -> open.customTags(CustomTags.DECLARED);
              case 2 -> open.customTags(CustomTags.NONE);
              case 3 -> open.entityTypes(choices.types());
              case 4 -> open.maxTags(choices.between(3, 9));
              case 5 -> open.maxTagsPerEntity(choices.between(1, 4));
              default -> open.maxTaggingsPerEntity(choices.between(1, 6));
            };
    return new Step(
        Step.Kind.SETTING,
        "set policy",
        List.of(policy),
        target -> target.tenant().setPolicy(policy).join(),
        model -> {
          model.setPolicy(policy);
          return policy;
        });
  }

  Step delete() {
    String tag = choices.oneIn(2) ? choices.parent() : choices.tag();
    return new Step(
        Step.Kind.JOB,
        "delete tag",
        List.of(tag),
        target -> target.finish(target.tenant().tags().delete(tag)),
        Step.done(model -> model.deleteTag(tag)));
  }

  /** Often of two tags that one tagger has put on one entity. */
  Step merge() {
    Optional<Tagging> moving = choices.tagging();
    String tag = moving.map(it -> it.tag().value()).orElseGet(choices::tag);
    return merge(tag, moving.flatMap(this::neighbour).orElseGet(choices::tag));
  }

  Step mergeIntoSystemTag() {
    String tag = choices.tagging().map(it -> it.tag().value()).orElseGet(choices::tag);
    return systemTag().map(into -> merge(tag, into)).orElseGet(() -> create(TagKind.SYSTEM));
  }

  /** Merges a tag into one of its children, if any has some. */
  Step mergeDownwards() {
    return choices.tags().stream()
        .filter(tag -> tag.parent() != null)
        .findFirst()
        .map(child -> merge(String.valueOf(child.parent()), child.id().value()))
        .orElseGet(this::move);
  }

  private Step merge(String tag, String into) {
    return new Step(
        Step.Kind.JOB,
        "merge tags",
        List.of(tag, into),
        target -> target.finish(target.tenant().tags().merge(tag, into)),
        Step.done(model -> model.merge(tag, into)));
  }

  Step removeTagger() {
    String tagger = choices.tagger();
    return new Step(
        Step.Kind.JOB,
        "remove tagger",
        List.of(tagger),
        target -> target.finish(target.tenant().removeTagger(tagger)),
        Step.done(model -> model.removeTagger(tagger)));
  }

  /** Other steps may have come between the job and this. */
  Step undo() {
    return new Step(
        Step.Kind.JOB,
        "undo the latest job",
        List.of(),
        target -> {
          Tenant tenant = target.tenant();
          Job latest = target.undoable().get(target.undoable().size() - 1);
          CompletableFuture<Job> started = tenant.undo(Undo.job(latest.id()));
          target.finish(started);
          Job undo = tenant.job(started.join().id()).join();
          return List.of(undo.changed(), undo.refused(), undo.skipped());
        },
        Model::undoLatestJob);
  }

  /** The name of one, if there is any. */
  Optional<String> systemTag() {
    List<Tag> tags = choices.tags().stream().filter(tag -> tag.kind() == TagKind.SYSTEM).toList();
    return tags.isEmpty() ? Optional.empty() : Optional.of(choices.oneOf(tags).name().value());
  }

  private Optional<String> neighbour(Tagging tagging) {
    return choices.taggings().stream()
        .filter(it -> it.entity().equals(tagging.entity()) && it.tagger().equals(tagging.tagger()))
        .filter(it -> !it.equals(tagging))
        .map(it -> it.tag().value())
        .findFirst();
  }

  private TagFields fields(@Nullable String name, @Nullable String label) {
    return new TagFields(
        name,
        label,
        choices.field(5, () -> choices.oneOf(List.of("#d73a4a", "#000000"))),
        choices.oneIn(6) ? choices.types() : null,
        choices.field(2, () -> choices.oneOf(List.of("size", "heat", "heat", "Heat"))),
        choices.field(8, choices::span),
        choices.field(6, choices::span),
        choices.oneIn(5) ? choices.oneOf(OnEnd.class) : null,
        choices.oneIn(6) ? (choices.oneIn(2) ? List.of() : choices.some(2, choices::name)) : null,
        choices.oneIn(3) ? Boolean.valueOf(choices.oneIn(4)) : null,
        choices.field(3, choices::tag));
  }

  private static Step.Kind stepKind(TagKind kind) {
    return kind == TagKind.SYSTEM ? Step.Kind.SYSTEM : Step.Kind.SETTING;
  }

  private static Tags catalog(Step.Target target, TagKind kind) {
    return kind == TagKind.SYSTEM ? target.node().system().tags() : target.tenant().tags();
  }
}
