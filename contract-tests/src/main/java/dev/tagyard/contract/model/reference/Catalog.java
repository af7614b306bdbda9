package dev.tagyard.contract.model.reference;

import static dev.tagyard.contract.model.reference.ModelState.refuseIf;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.catalog.CustomTags;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.catalog.TenantPolicy;
import dev.tagyard.domain.entity.EntityTypes;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Tags and policy.
 *
 * @param ids gives a new tag the id that the engine gave it, since ids decide ties
 */
record Catalog(ModelState model, Function<TagName, TagId> ids) {
  Tag create(TagKind kind, TagFields fields) {
    String spelling = fields.name() == null ? fields.label() : fields.name();
    refuseIf(spelling == null, Code.INVALID_REQUEST);
    Tag tag = fields.writtenOver(bare(kind, Objects.requireNonNull(spelling)));
    refuseIf(
        kind == TagKind.CUSTOM && model.policy.customTags() == CustomTags.NONE,
        Code.CUSTOM_TAGS_DISABLED);
    tag.names().forEach(name -> requireFree(kind, name));
    return add(placed(tag, fields));
  }

  Tag update(TagKind kind, TagRef ref, TagFields fields) {
    Tag before = own(kind, ref);
    Tag after = placed(fields.writtenOver(before), fields);
    after.names().stream()
        .filter(name -> !before.names().contains(name))
        .forEach(name -> requireFree(kind, name));
    if (kind == TagKind.CUSTOM && !after.equals(before)) {
      refuseIf(isUsedOutside(before, after.entityTypes()), Code.TAG_IN_USE);
      model.announce(EventType.TAG_UPDATED, after.id(), Actor.ANONYMOUS);
    }
    model.tags.put(after.id(), after);
    return after;
  }

  Tag findOrCreate(TagSpelling spelling, Actor actor) {
    Optional<Tag> known = model.find(spelling.ref());
    if (known.isPresent()) {
      return known.get();
    }
    refuseIf(spelling.ref() instanceof TagId, Code.UNKNOWN_TAG);
    refuseIf(model.policy.customTags() == CustomTags.NONE, Code.CUSTOM_TAGS_DISABLED);
    refuseIf(model.policy.customTags() == CustomTags.DECLARED, Code.UNKNOWN_TAG);
    return add(bare(TagKind.CUSTOM, spelling.typed()), actor);
  }

  void setPolicy(TenantPolicy policy) {
    if (!policy.equals(model.policy)) {
      model.policy = policy;
      model.announce(EventType.POLICY_UPDATED, "policy", Actor.ANONYMOUS);
    }
  }

  /** A tag that the tenant, or the system, may change. */
  Tag own(TagKind kind, TagRef ref) {
    Optional<Tag> tag = kind == TagKind.SYSTEM ? model.named(ref, kind) : model.find(ref);
    refuseIf(tag.isEmpty(), Code.NOT_FOUND);
    refuseIf(tag.orElseThrow().kind() != kind, Code.FORBIDDEN);
    return tag.orElseThrow();
  }

  boolean isUsedOutside(Tag tag, EntityTypes types) {
    return model.where(tagging -> tagging.tag().equals(tag.id())).stream()
        .anyMatch(tagging -> !ModelState.allows(types, tagging.entity()));
  }

  /** A history has too few tags to reach the limit on depth. */
  private Tag placed(Tag tag, TagFields fields) {
    if (fields.parent().value() == null) {
      return fields.parent().given() ? tag.withParent(null) : tag;
    }
    TagRef ref = TagRef.parse(fields.parent().value());
    refuseIf(ref.equals(tag.name()), Code.INVALID_PARENT);
    Optional<Tag> parent =
        tag.kind() == TagKind.SYSTEM ? model.named(ref, tag.kind()) : model.find(ref);
    refuseIf(
        parent.isEmpty(), tag.kind() == TagKind.SYSTEM ? Code.INVALID_PARENT : Code.UNKNOWN_TAG);
    TagId id = parent.orElseThrow().id();
    refuseIf(
        new Terms(model).chain(id).stream().anyMatch(above -> above.id().equals(tag.id())),
        Code.INVALID_PARENT);
    return tag.withParent(id);
  }

  private Tag bare(TagKind kind, String spelling) {
    return Tag.labelled(ids.apply(TagName.of(spelling)), kind, spelling, model.now);
  }

  private Tag add(Tag tag) {
    if (tag.kind() == TagKind.CUSTOM) {
      return add(tag, Actor.ANONYMOUS);
    }
    if (model.find(tag.name()).isPresent()) {
      model.rareCases.add(RareCase.SYSTEM_TAG_SHADOWED);
    }
    model.tags.put(tag.id(), tag);
    return tag;
  }

  private Tag add(Tag custom, Actor actor) {
    long count = model.tags.values().stream().filter(tag -> tag.kind() == TagKind.CUSTOM).count();
    refuseIf(count + 1 > model.policy.maxTags(), Code.LIMIT_EXCEEDED);
    model.tags.put(custom.id(), custom);
    model.announce(EventType.TAG_CREATED, custom.id(), actor);
    return custom;
  }

  private void requireFree(TagKind kind, TagName name) {
    Optional<Tag> owner = kind == TagKind.SYSTEM ? model.named(name, kind) : model.find(name);
    refuseIf(owner.isPresent(), Code.NAME_TAKEN);
  }
}
