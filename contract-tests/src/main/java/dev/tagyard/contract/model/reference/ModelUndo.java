package dev.tagyard.contract.model.reference;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.Code;
import dev.tagyard.domain.Refusal;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagName;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagger;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The undo of one job. Where the engine reads the log, this compares the tenant as it was before
 * the job and after it.
 */
record ModelUndo(ModelState before, ModelState after) {
  /**
   * Whether the model knows what the undo does. It leaves to the behaviour contracts the jobs that
   * rules took part in, and the tags whose return segments follow in a job of their own.
   */
  boolean isModelled(ModelState model) {
    boolean involvedRules =
        after.events.subList(before.events.size(), after.events.size()).stream()
            .anyMatch(
                event ->
                    event.actor().type() == Actor.Type.RULE
                        || (event.tagging() != null && event.tagging().tagger().isRule()));
    return !involvedRules && (retired().isEmpty() || !model.hasQueries());
  }

  /** Returns how many entities it changed and was refused by, and how many taggings it skipped. */
  List<Long> run(ModelState model) {
    retired().ifPresent(tag -> restore(model, tag));
    long changed = 0;
    long refused = 0;
    long skipped = 0;
    for (EntityRef entity : after.stamps.keySet()) {
      List<TaggingKey> keys = changedOn(entity);
      try {
        undo(model.copy(), entity, keys);
      } catch (Refusal refusal) {
        refused++;
        continue;
      }
      int events = model.events.size();
      skipped += undo(model, entity, keys);
      changed += model.events.size() > events ? 1 : 0;
    }
    if (changed > 0) {
      model.rareCases.add(
          retired().isPresent() ? RareCase.UNDO_RESTORED_A_TAG : RareCase.UNDO_TOOK_TAGGINGS_BACK);
    }
    if (skipped > 0) {
      model.rareCases.add(RareCase.UNDO_SKIPPED_A_TAGGING);
    }
    return List.of(changed, refused, skipped);
  }

  private Optional<Tag> retired() {
    return before.tags.values().stream()
        .filter(tag -> !after.tags.containsKey(tag.id()))
        .findFirst();
  }

  private List<TaggingKey> changedOn(EntityRef entity) {
    return Stream.concat(before.taggings.keySet().stream(), after.taggings.keySet().stream())
        .filter(key -> key.entity().equals(entity))
        .filter(key -> !Objects.equals(before.taggings.get(key), after.taggings.get(key)))
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns how many it skipped. */
  private int undo(ModelState model, EntityRef entity, List<TaggingKey> keys) {
    if (keys.isEmpty() || !model.stamps.containsKey(entity)) {
      return keys.size();
    }
    boolean untouched = Objects.equals(model.stamps.get(entity), after.stamps.get(entity));
    List<TaggingKey> open =
        keys.stream().filter(key -> isAsLeft(model, key) && !hasRunOut(model, key)).toList();
    List<TaggingKey> homeless =
        open.stream()
            .filter(key -> before.taggings.containsKey(key) && !takes(model, key))
            .toList();
    List<TaggingKey> going =
        open.stream()
            .filter(
                key ->
                    !homeless.contains(key)
                        && homeless.stream().noneMatch(source -> moved(source, key)))
            .toList();
    int skipped = keys.size() - going.size();
    going.stream()
        .filter(key -> !before.taggings.containsKey(key))
        .forEach(
            key ->
                model.remove(
                    List.of(requireNonNull(model.taggings.get(key))), Cause.UNDO, ModelEvent.JOB));
    Set<TagId> back = new HashSet<>();
    for (TaggingKey key : going) {
      if (before.taggings.containsKey(key)) {
        boolean ignoresGroup = untouched || going.stream().anyMatch(target -> moved(key, target));
        if (putBack(model, key, untouched, other -> !ignoresGroup && !back.contains(other))) {
          back.add(key.tag());
        } else {
          skipped++;
        }
      }
    }
    RuleRun.afterUndo(model, entity).run();
    return skipped;
  }

  private boolean putBack(
      ModelState model, TaggingKey key, boolean untouched, Predicate<TagId> competes) {
    Tagging old = requireNonNull(before.taggings.get(key));
    Tagging earlier =
        old.status() == Status.ENDED ? old : old.withStatus(old.schedule().statusAt(model.now));
    var placement = new TaggingPlacement(model);
    List<Tagging> rivals =
        placement.rivals(earlier).stream().filter(rival -> competes.test(rival.tag())).toList();
    if (!rivals.stream().allMatch(rival -> isGivenByARule(model, rival))) {
      return false;
    }
    if (!untouched && !model.taggings.containsKey(key)) {
      placement.requireRoom(earlier, rivals);
    }
    boolean isNew =
        !model.taggings.containsKey(key)
            || (placement.living(key).isEmpty() && earlier.status() != Status.ENDED);
    model.remove(rivals, Cause.GROUP, ModelEvent.JOB);
    model.change(
        isNew ? EventType.TAGGING_APPLIED : EventType.TAGGING_UPDATED,
        earlier,
        Cause.UNDO,
        ModelEvent.JOB);
    return true;
  }

  private static boolean isGivenByARule(ModelState model, Tagging tagging) {
    return model.allRules().entrySet().stream()
        .anyMatch(
            rule ->
                tagging.tagger().equals(Tagger.ofRule(rule.getKey()))
                    && RuleRun.applied(rule.getValue()).equals(Optional.of(tagging.tag())));
  }

  private boolean isAsLeft(ModelState model, TaggingKey key) {
    Tagging left = after.taggings.get(key);
    Tagging now = model.taggings.get(key);
    return Objects.equals(left, now)
        || (left != null
            && left.status() == Status.PENDING
            && left.withStatus(Status.ACTIVE).equals(now));
  }

  private boolean hasRunOut(ModelState model, TaggingKey key) {
    Tagging old = before.taggings.get(key);
    return old != null
        && old.status() != Status.ENDED
        && old.schedule().statusAt(model.now) == Status.ENDED;
  }

  private static boolean takes(ModelState model, TaggingKey key) {
    Tag tag = model.tags.get(key.tag());
    return tag != null
        && (tag.kind() == TagKind.SYSTEM || ModelState.allows(tag.entityTypes(), key.entity()));
  }

  /** Whether the job made one tagging out of the other. */
  private boolean moved(TaggingKey source, TaggingKey target) {
    Tagging old = before.taggings.get(source);
    return old != null
        && !before.taggings.containsKey(target)
        && old.movedTo(target.tag()).equals(after.taggings.get(target));
  }

  private void restore(ModelState model, Tag tag) {
    TagId into = requireNonNull(after.retired.get(tag.id())).mergingInto();
    if (!model.tags.containsKey(tag.id())) {
      takeNames(model, tag, into);
      Tag live = into == null ? tag.withStatus(TagStatus.LIVE, null) : tag;
      model.tags.put(
          tag.id(),
          live.withParent(
              model.tags.containsKey(requireNonNullElse(tag.parent(), tag.id()))
                  ? tag.parent()
                  : null));
      model.announce(EventType.TAG_CREATED, tag.id(), ModelEvent.JOB);
    }
    // A target that was below the tag goes back last, once its own parent has.
    before.tags.values().stream()
        .filter(old -> after.tags.containsKey(old.id()))
        .sorted(comparing(old -> old.id().equals(into)))
        .forEach(old -> moveBack(model, old));
    if (into == null && model.tag(tag.id()).archived() != tag.archived()) {
      model.tags.put(tag.id(), model.tag(tag.id()).withStatus(tag.status(), null));
      model.announce(EventType.TAG_UPDATED, tag.id(), ModelEvent.JOB);
    }
  }

  private void takeNames(ModelState model, Tag tag, @Nullable TagId into) {
    for (TagName name : tag.names()) {
      model
          .find(name)
          .filter(owner -> !owner.id().equals(into) || owner.name().equals(name))
          .filter(
              owner ->
                  owner.kind() != TagKind.SYSTEM
                      || !owner.name().equals(name)
                      || owner.createdAt().isAfter(after.now))
          .ifPresent(owner -> ModelState.refuseIf(true, Code.NAME_TAKEN));
    }
    Tag target = into == null ? null : model.tags.get(into);
    if (target != null && !Collections.disjoint(model.seen(target).aliases(), tag.names())) {
      tag.names().forEach(model.mergedNames::remove);
      if (target.kind() == TagKind.CUSTOM) {
        model.tags.put(
            target.id(),
            target.withAliases(
                target.aliases().stream().filter(name -> !tag.names().contains(name)).toList()));
      }
      model.announce(EventType.TAG_UPDATED, target.id(), ModelEvent.JOB);
    }
  }

  private void moveBack(ModelState model, Tag old) {
    Tag now = model.tags.get(old.id());
    TagId parent = old.parent();
    TagId left = after.tag(old.id()).parent();
    if (now != null
        && parent != null
        && !parent.equals(left)
        && Objects.equals(now.parent(), left)
        && model.tags.containsKey(parent)
        && !new Terms(model).chain(parent).contains(now)) {
      model.tags.put(now.id(), now.withParent(parent));
      model.announce(EventType.TAG_UPDATED, now.id(), ModelEvent.JOB);
    }
  }
}
