package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.catalog.Tag;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.catalog.TagKind;
import dev.tagyard.domain.catalog.TagRef;
import dev.tagyard.domain.event.Actor;
import dev.tagyard.domain.event.EventType;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.schedule.Status;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Tagging;
import dev.tagyard.domain.tagging.TaggingKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes back changes to one entity's taggings, and overwrites nothing that has been done since.
 *
 * <p>A rule's tagging follows its cause. It comes back unless its rule would withdraw it, and one
 * that the changes triggered goes unless its rule still holds.
 */
public final class UndoDecision {
  private final EntityDraft entity;
  private final Origin origin;
  private final RuleRunner rules;
  private final List<Reversal> reversals = new ArrayList<>();
  private final Set<TaggingKey> skipped = new HashSet<>();
  private final Set<TagId> restoredTags = new HashSet<>();

  /** If nothing has happened to the entity since, all that it had before fits again. */
  private final boolean isAsLeft;

  /**
   * What became of an entity.
   *
   * @param skipped how many of its taggings were left
   */
  public record Outcome(boolean changed, int skipped) {}

  private UndoDecision(Draft draft, EntityChanges changes, Actor job) {
    this.entity = new EntityDraft(draft, changes.entity());
    this.origin = new Origin(job, Cause.UNDO);
    this.rules = RuleRunner.forUndo(entity);
    this.isAsLeft = draft.entity(changes.entity()).version().equals(changes.version());
  }

  /** Expects the entity to be {@linkplain Transitions#settle settled}. */
  public static Outcome decide(Draft draft, EntityChanges changes, Actor job) {
    var decision = new UndoDecision(draft, changes, job);
    decision.plan(changes);
    decision.write();
    return new Outcome(decision.entity.changeCount() > 0, decision.skipped.size());
  }

  private void plan(EntityChanges changes) {
    Draft draft = entity.draft();
    Map<TaggingKey, List<Fact.TaggingChanged>> byTagging = changes.byTagging();
    Map<TaggingKey, Tagging> stored = draft.taggings(byTagging.keySet());
    Map<TagRef, Tag> tags = draft.tags(byTagging.keySet().stream().map(TaggingKey::tag).toList());
    boolean isDeletedSince = !draft.entity(entity.ref()).isKnown() && !changes.deletedEntity();
    byTagging.forEach(
        (key, own) ->
            reversals.add(
                isDeletedSince || changes.redacted().contains(key)
                    ? Reversal.skipping(key, stored.get(key))
                    : Reversal.of(key, stored.get(key), own, draft.now())));

    // A tagging that cannot move back to its tag must not be lost from the one that it is on.
    List<Reversal> stranded =
        reversals.stream()
            .filter(each -> each.restores() && !takesTaggings(tags.get(each.key().tag())))
            .toList();
    reversals.replaceAll(
        each ->
            stranded.stream()
                    .anyMatch(other -> other.key().equals(each.key()) || each.movesBackTo(other))
                ? Reversal.skipping(each.key(), each.current())
                : each);
    reversals.stream().filter(each -> !each.isWhole()).forEach(each -> skipped.add(each.key()));
  }

  /** An archived tag takes back what it had. */
  private boolean takesTaggings(@Nullable Tag tag) {
    return tag != null
        && !tag.retiring()
        && (tag.kind() == TagKind.SYSTEM || tag.entityTypes().allows(entity.ref().type()));
  }

  private void write() {
    List<Reversal> ofRules = new ArrayList<>();
    for (Reversal each : reversals) {
      if (each.removes() && !each.isMadeByRule()) {
        entity.delete(EventType.TAGGING_REMOVED, requireNonNull(each.current()), origin);
      }
    }
    for (Reversal each : reversals) {
      if (each.restores() && each.key().tagger().isRule()) {
        ofRules.add(each);
      } else if (each.restores()) {
        restore(each);
      }
    }
    followCauses(ofRules);
    entity.save();
  }

  /** One rule's tagging may be another's cause, so this goes on until nothing changes. */
  private void followCauses(List<Reversal> waiting) {
    int before;
    do {
      before = entity.changeCount();
      for (Iterator<Reversal> each = waiting.iterator(); each.hasNext(); ) {
        Reversal reversal = each.next();
        if (!rules.wouldWithdraw(reversal.key())) {
          each.remove();
          restore(reversal);
        }
      }
      for (Reversal each : reversals) {
        if (each.removes()
            && each.isMadeByRule()
            && isUntouched(each)
            && !rules.upholds(each.key())) {
          entity.delete(EventType.TAGGING_REMOVED, requireNonNull(each.current()), origin);
        }
      }
      if (entity.changeCount() == before) {
        rules.run();
      }
    } while (entity.changeCount() > before);
    waiting.forEach(each -> skipped.add(each.key()));
  }

  private boolean isUntouched(Reversal reversal) {
    TaggingKey key = reversal.key();
    return Objects.equals(entity.taggingBy(key.tagger(), key.tag()), reversal.current());
  }

  private void restore(Reversal reversal) {
    Tagging earlier = requireNonNull(reversal.earlier());
    Tagging current = entity.taggingBy(earlier.tagger(), earlier.tag());
    Tag tag = entity.draft().tag(earlier.tag());
    boolean starts = earlier.isActive() && (current == null || !current.isActive());
    List<TagId> rivals = starts ? rivalsOf(tag, reversal) : List.of();
    if (!rivals.stream().allMatch(this::isOnlyByRules)) {
      skipped.add(reversal.key());
      return;
    }
    if (current == null && !isAsLeft) {
      TaggingWriter.requireRoom(entity, tag, rivals);
    }
    entity.removeActive(rivals, origin.because(Cause.GROUP));
    if (!earlier.equals(current)) {
      boolean isNew =
          current == null || (current.status() == Status.ENDED && earlier.status() != Status.ENDED);
      entity.put(
          isNew ? EventType.TAGGING_APPLIED : EventType.TAGGING_UPDATED, current, earlier, origin);
    }
    restoredTags.add(tag.id());
    rules.adopt(reversal.key());
  }

  /**
   * The tags of its group that may have taken its place. The entity can have had others beside it.
   */
  private List<TagId> rivalsOf(Tag tag, Reversal reversal) {
    List<TagId> others = TaggingWriter.activeTagsOfGroup(entity, tag);
    if (others.isEmpty() || reversals.stream().anyMatch(each -> each.movesBackTo(reversal))) {
      return List.of(); // A merge displaces nothing, in either direction.
    }
    return others.stream()
        .filter(other -> !restoredTags.contains(other))
        .filter(
            other ->
                !isAsLeft
                    || reversals.stream()
                        .anyMatch(each -> each.isMadeByRule() && each.key().tag().equals(other)))
        .toList();
  }

  /** Such a tag gives way, as it would to an apply. A caller's later choice does not. */
  private boolean isOnlyByRules(TagId tag) {
    long byRules =
        entity.draft().stored().rules().stream()
            .filter(live -> live.applies(tag))
            .map(live -> entity.taggingBy(live.tagger(), tag))
            .filter(tagging -> tagging != null && tagging.isActive())
            .count();
    return byRules == entity.tally(tag).active();
  }
}
