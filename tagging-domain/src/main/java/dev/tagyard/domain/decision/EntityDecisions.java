package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.JsonObjects;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.Limits;
import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagSpelling;
import dev.tagyard.domain.catalog.TagStatus;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.tagging.Apply;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Forget;
import dev.tagyard.domain.tagging.ImportRow;
import dev.tagyard.domain.tagging.Operation;
import dev.tagyard.domain.tagging.PatchState;
import dev.tagyard.domain.tagging.PutState;
import dev.tagyard.domain.tagging.Remove;
import dev.tagyard.domain.tagging.Replace;
import dev.tagyard.domain.tagging.Tagger;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one entity. Each expects the entity to be {@linkplain Transitions#settle settled}, and
 * any JSON to be {@linkplain JsonObjects#canonical canonical}.
 */
public final class EntityDecisions {
  private EntityDecisions() {}

  /** Whether an import sets off rules. */
  public enum Rules {
    FIRE,
    SKIP
  }

  public static void decide(Draft draft, EntityRef ref, Operation operation, Actor actor) {
    var entity = new EntityDraft(draft, ref);
    var origin = new Origin(actor, Cause.REQUEST);
    if (operation instanceof Forget) {
      entity.forget(actor);
      return;
    }
    var firing = new Firing(entity);
    if (operation instanceof Apply apply) {
      new Applying(entity, apply, origin).apply(draft.now());
    } else if (operation instanceof Replace replace) {
      var applying = new Applying(entity, replace.with(), origin);
      applying.removeOthers();
      applying.apply(draft.now());
    } else if (operation instanceof Remove remove) {
      remove(entity, remove, origin);
    } else if (operation instanceof PutState put) {
      setState(entity, put.state(), actor, firing);
    } else if (operation instanceof PatchState patch) {
      setState(
          entity,
          draft.json().merge(requireNonNullElse(entity.state(), JsonText.EMPTY), patch.patch()),
          actor,
          firing);
    }
    firing.run();
    entity.save();
  }

  public static Applied importRow(Draft draft, ImportRow row, Actor actor, Rules rules) {
    var entity = new EntityDraft(draft, row.entity());
    Applied applied =
        new Applying(entity, row.apply(), new Origin(actor, Cause.IMPORT))
            .apply(requireNonNullElse(row.appliedAt(), draft.now()));
    if (rules == Rules.SKIP) {
      entity.takeUnseen();
    }
    finish(entity);
    return applied;
  }

  /** One entity's share of deleting a tag, or of merging it away. */
  public static void retire(Draft draft, EntityRef ref, TagId tag, Actor job) {
    var entity = new EntityDraft(draft, ref);
    // A node that was paused may come late, when the tag is gone.
    Tag retiring = draft.find(tag).orElse(null);
    if (retiring != null && retiring.status() == TagStatus.DELETING) {
      entity.remove(entity.taggingsOf(List.of(tag)), new Origin(job, Cause.TAG_DELETED));
    } else if (retiring != null) {
      Merging.redirect(entity, List.of(retiring), job);
    }
    finish(entity);
  }

  /** One entity's share of removing what a tagger applied up to a time. */
  public static void removeTagger(
      Draft draft, EntityRef ref, Tagger tagger, Instant until, Actor job) {
    var entity = new EntityDraft(draft, ref);
    entity.remove(
        entity.taggingsBy(tagger, entity.tags()).values().stream()
            .filter(tagging -> !tagging.appliedAt().isAfter(until))
            .toList(),
        new Origin(job, Cause.REQUEST));
    finish(entity);
  }

  /**
   * One entity's share of saving or deleting a rule.
   *
   * @param withdrawn the tag that the rule's earlier form would withdraw, if any
   */
  public static void reconcile(
      Draft draft, EntityRef ref, String qualifiedName, @Nullable TagId withdrawn) {
    var entity = new EntityDraft(draft, ref);
    var firing = new Firing(entity);
    firing.reconcile(qualifiedName, withdrawn);
    firing.run();
    entity.save();
  }

  /** One entity's share of saving a rule unchanged. */
  public static void resume(Draft draft, EntityRef ref, String qualifiedName) {
    var entity = new EntityDraft(draft, ref);
    var firing = new Firing(entity);
    firing.resume(qualifiedName);
    firing.run();
    entity.save();
  }

  private static void remove(EntityDraft entity, Remove remove, Origin origin) {
    Collection<Tag> named =
        entity.draft().tags(remove.tags().stream().map(TagSpelling::ref).toList()).values();
    List<TagId> tags =
        Merging.redirect(entity, Merging.withSources(entity, named), origin.actor()).stream()
            .map(Tag::id)
            .toList();
    Tagger tagger = remove.tagger();
    entity.remove(
        tagger == null ? entity.taggingsOf(tags) : entity.taggingsBy(tagger, tags).values(),
        origin);
  }

  private static void setState(EntityDraft entity, JsonText state, Actor actor, Firing firing) {
    entity.draft().stored().policy().requireType(entity.ref().type());
    if (state.equals(entity.state())) {
      firing.retryRefused();
    } else {
      entity.setState(state.requireAtMost("state", Limits.STATE_BYTES), actor);
    }
  }

  private static void finish(EntityDraft entity) {
    new Firing(entity).run();
    entity.save();
  }
}
