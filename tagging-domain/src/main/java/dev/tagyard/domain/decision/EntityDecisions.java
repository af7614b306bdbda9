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
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one entity. Each expects the entity to be {@linkplain Transitions#settle settled}, and
 * any JSON to be {@linkplain JsonObjects#canonical canonical}.
 */
public final class EntityDecisions {
  private EntityDecisions() {}

  /** Whether an import triggers rules. */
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
    var runner = new RuleRunner(entity);
    if (operation instanceof Apply apply) {
      new ApplyDecision(entity, apply, origin).apply(draft.now());
    } else if (operation instanceof Replace replace) {
      var decision = new ApplyDecision(entity, replace.with(), origin);
      decision.removeOthers();
      decision.apply(draft.now());
    } else if (operation instanceof Remove remove) {
      remove(entity, remove, origin);
    } else if (operation instanceof PutState put) {
      setState(entity, put.state(), actor, runner);
    } else if (operation instanceof PatchState patch) {
      setState(
          entity,
          draft.json().merge(requireNonNullElse(entity.state(), JsonText.EMPTY), patch.patch()),
          actor,
          runner);
    }
    runner.run();
    entity.save();
  }

  public static Applied importRow(Draft draft, ImportRow row, Actor actor, Rules rules) {
    long tags = draft.tagCount();
    int events = draft.events().size();
    var entity = new EntityDraft(draft, row.entity());
    Applied applied =
        new ApplyDecision(entity, row.apply(), new Origin(actor, Cause.IMPORT))
            .apply(requireNonNullElse(row.appliedAt(), draft.now()));
    if (rules == Rules.SKIP) {
      entity.takeNewFacts();
    }
    finish(entity);
    return draft.tagCount() == tags
        ? applied
        : new Applied(applied.changed(), applied.unchanged(), labelsCreated(draft, events));
  }

  private static List<String> labelsCreated(Draft draft, int sinceEvent) {
    return draft.events().subList(sinceEvent, draft.events().size()).stream()
        .flatMap(
            event ->
                event.fact() instanceof Fact.TagChanged change
                        && change.type() == EventType.TAG_CREATED
                    ? Stream.of(change.tag().label())
                    : Stream.empty())
        .toList();
  }

  /** The job step that deletes or merges a tag on one entity. */
  public static void retire(Draft draft, EntityRef ref, TagId tag, Actor job) {
    var entity = new EntityDraft(draft, ref);
    // The tag may be gone already, if this node was paused while another finished the job.
    Tag retiring = draft.find(tag).orElse(null);
    if (retiring != null && retiring.status() == TagStatus.DELETING) {
      entity.removeAll(List.of(tag), new Origin(job, Cause.TAG_DELETED));
    } else if (retiring != null) {
      TagMerger.redirect(entity, List.of(retiring), job);
    }
    finish(entity);
  }

  /** The job step that removes from one entity what a tagger applied up to {@code until}. */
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
   * The job step that updates one entity after a rule was saved or deleted.
   *
   * @param withdrawn the tag that the rule's earlier form would withdraw, if any
   */
  public static void reconcile(
      Draft draft, EntityRef ref, String qualifiedName, @Nullable TagId withdrawn) {
    var entity = new EntityDraft(draft, ref);
    var runner = new RuleRunner(entity);
    runner.reconcile(qualifiedName, withdrawn);
    runner.run();
    entity.save();
  }

  /** The job step that updates one entity after a rule was saved unchanged. */
  public static void resume(Draft draft, EntityRef ref, String qualifiedName) {
    var entity = new EntityDraft(draft, ref);
    var runner = new RuleRunner(entity);
    runner.resume(qualifiedName);
    runner.run();
    entity.save();
  }

  /**
   * The job step that updates one entity after a change to tags or the policy that rules depend on.
   */
  public static void refresh(Draft draft, EntityRef ref) {
    var entity = new EntityDraft(draft, ref);
    var runner = new RuleRunner(entity);
    runner.refresh();
    runner.run();
    entity.save();
  }

  private static void remove(EntityDraft entity, Remove remove, Origin origin) {
    Collection<Tag> named =
        entity.draft().tags(remove.tags().stream().map(TagSpelling::ref).toList()).values();
    List<TagId> tags =
        TagMerger.redirect(entity, TagMerger.withSources(entity, named), origin.actor()).stream()
            .map(Tag::id)
            .toList();
    Tagger tagger = remove.tagger();
    if (tagger == null) {
      entity.removeAll(tags, origin);
    } else {
      entity.remove(entity.taggingsBy(tagger, tags).values(), origin);
    }
  }

  private static void setState(EntityDraft entity, JsonText state, Actor actor, RuleRunner runner) {
    entity.draft().stored().policy().requireType(entity.ref().type());
    if (state.equals(entity.state())) {
      runner.retryRefused();
    } else {
      entity.setState(state.requireAtMost("state", Limits.STATE_BYTES), actor);
    }
  }

  private static void finish(EntityDraft entity) {
    new RuleRunner(entity).run();
    entity.save();
  }
}
