package dev.tagyard.domain.decision;

import static java.util.Objects.requireNonNullElse;

import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.decision.RuleMarks.Outcome;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.rule.Trigger;
import dev.tagyard.domain.rule.Verdict;
import dev.tagyard.domain.schedule.Times;
import dev.tagyard.domain.tagging.Cause;
import dev.tagyard.domain.tagging.Effect;
import dev.tagyard.domain.tagging.TaggingKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that one command, or one scheduled instant, triggers on an entity. It works in
 * rounds: every rule reacts to what the previous round changed. Segments wait until the other rules
 * are done. A rule fires a bounded number of times and restores a displaced tag at most once, so
 * this always terminates.
 */
final class RuleRunner {
  /**
   * A segment must end up true to its query, however often other rules turn that. Others fire once.
   */
  private static final int FIRINGS_PER_SEGMENT = 16;

  private final EntityDraft entity;
  private final Segments segments;
  private final RuleMarks marks;
  private final RuleActions actions;
  private final List<LiveRule> rules;
  private final Map<String, Integer> firings = new HashMap<>();
  private final Set<String> restored = new HashSet<>();
  private final Set<String> failed = new HashSet<>();

  private final boolean isUndo;

  RuleRunner(EntityDraft entity) {
    this(entity, false);
  }

  /**
   * For an undo, which sets off no rule unless that says what an entity should have, or names the
   * cause {@code undo}.
   */
  static RuleRunner forUndo(EntityDraft entity) {
    return new RuleRunner(entity, true);
  }

  private RuleRunner(EntityDraft entity, boolean isUndo) {
    this.isUndo = isUndo;
    this.entity = entity;
    this.segments = new Segments(entity);
    this.marks = entity.marks();
    this.actions = new RuleActions(entity);
    this.rules = entity.draft().stored().rules();
  }

  void run() {
    List<Fact> facts = entity.takeNewFacts();
    boolean changedState = false;
    while (!facts.isEmpty() && !rules.isEmpty()) {
      var triggers = new RuleTriggers(facts);
      changedState |= triggers.changedState();
      for (LiveRule rule : rules) {
        if (covers(rule) && !rule.isSegment()) {
          react(rule, triggers);
        }
      }
      facts = entity.takeNewFacts();
      if (facts.isEmpty()) {
        followSegments(changedState);
        changedState = false;
        facts = entity.takeNewFacts();
      }
      if (facts.isEmpty()) {
        // Restore last: a group is briefly empty while its tag is being replaced.
        restoreDisplaced();
        facts = entity.takeNewFacts();
      }
    }
  }

  /** Catches up with a change to the catalog or the policy, which makes no event on the entity. */
  void refresh() {
    for (LiveRule live : rules) {
      if (covers(live)
          && live.matches() != null
          && !live.isSegment()
          && evaluate(live) == Verdict.FALSE) {
        marks.clear(live);
        revert(live);
      }
    }
    // A condition that fails was reported when the entity last changed.
    rules.stream().filter(LiveRule::isSegment).map(LiveRule::qualifiedName).forEach(failed::add);
    followSegments(false);
    restoreDisplaced();
  }

  /** Tries refused actions again, after a write that left the state as it was. */
  void retryRefused() {
    marks.having(Outcome.REFUSED, rules).stream().filter(this::covers).forEach(this::retry);
  }

  /** Updates the entity to match the rule that now has this name, or its deletion. */
  void reconcile(String qualifiedName, @Nullable TagId withdrawn) {
    LiveRule live = named(qualifiedName).orElse(null);
    boolean mayHold = live != null && evaluate(live) != Verdict.FALSE;
    marks.clearOthers(
        qualifiedName,
        live != null && live.rule().isStanding() && (mayHold || live.rule().on() == null)
            ? live
            : null);
    if (withdrawn != null && !(live != null && mayHold && live.applies(withdrawn))) {
      actions.withdraw(qualifiedName, withdrawn);
    }
    if (live != null
        && live.rule().isImplication()
        && marks.outcomeOf(live) == null
        && !hasTagging(live)) {
      fireIfTrue(live);
    }
    resume(qualifiedName);
  }

  /** Completes the rule's outstanding actions, without restoring a tag that a caller removed. */
  void resume(String qualifiedName) {
    named(qualifiedName)
        .ifPresent(
            live -> {
              if (live.rule().on() == null) {
                followCondition(live);
              } else {
                retry(live);
              }
              if (marks.outcomeOf(live) == Outcome.DISPLACED) {
                restoreDisplaced();
              }
            });
  }

  /** Whether a standing rule gives the entity this tagging now. */
  boolean upholds(TaggingKey tagging) {
    return ownerOf(tagging).filter(live -> evaluate(live) != Verdict.FALSE).isPresent();
  }

  /** Whether a rule would take this tagging away, if the entity had it now. */
  boolean wouldWithdraw(TaggingKey tagging) {
    return ownerOf(tagging)
        .filter(live -> live.rule().revert() && evaluate(live) == Verdict.FALSE)
        .isPresent();
  }

  /** Counts a tagging that has been put back as its rule's action, if that rule holds. */
  void adopt(TaggingKey tagging) {
    ownerOf(tagging)
        .filter(live -> evaluate(live) != Verdict.FALSE)
        .ifPresent(
            live -> {
              marks.done(live);
              firings.merge(live.qualifiedName(), 1, Integer::sum);
            });
  }

  private Optional<LiveRule> ownerOf(TaggingKey tagging) {
    return rules.stream()
        .filter(live -> live.applies(tagging.tag()) && live.tagger().equals(tagging.tagger()))
        .filter(live -> live.rule().isStanding() && covers(live))
        .findFirst();
  }

  private boolean mayTrigger(LiveRule live, Trigger<TagId> trigger) {
    return !isUndo
        || live.rule().isImplication()
        || (trigger instanceof Trigger.OnTag<TagId> on && on.causes().contains(Cause.UNDO));
  }

  private void react(LiveRule live, RuleTriggers triggers) {
    Trigger<TagId> trigger = live.rule().on();
    if (trigger == null) {
      if (triggers.changedState()) {
        followCondition(live);
      }
    } else if (triggers.changedState()
        || triggers.touches(trigger)
        || (triggers.changedTaggings() && live.matches() != null)) {
      boolean due =
          (triggers.fires(trigger) && mayTrigger(live, trigger))
              || (triggers.changedState() && marks.outcomeOf(live) == Outcome.REFUSED);
      Verdict verdict = evaluate(live);
      if (verdict == Verdict.FALSE) {
        marks.clear(live);
        revert(live);
      } else if (due) {
        act(live, verdict);
      } else if (verdict.isFailure() && live.rule().revert() && hasTagging(live)) {
        report(live, verdict);
      }
    }
  }

  private void followSegments(boolean changedState) {
    Set<String> visited = new HashSet<>();
    for (LiveRule live : rules) {
      followSegment(live, changedState, visited);
    }
  }

  /**
   * One that is about to turn lets those that it depends on go first, so that its tag does not
   * flicker.
   */
  private void followSegment(LiveRule live, boolean changedState, Set<String> visited) {
    if (!live.isSegment() || !covers(live) || !visited.add(live.qualifiedName())) {
      return;
    }
    Outcome outcome = marks.outcomeOf(live);
    boolean turns = (evaluate(live) == Verdict.FALSE) != (outcome == null);
    if (turns || (changedState && outcome != null)) {
      for (LiveRule other : rules) {
        if (turns && other.isSegment() && segments.dependsOn(live, other)) {
          followSegment(other, changedState, visited);
        }
      }
      followCondition(live);
    }
  }

  private void followCondition(LiveRule live) {
    Verdict verdict = evaluate(live);
    if (verdict == Verdict.FALSE) {
      if (marks.clear(live)) {
        revert(live);
      }
      return;
    }
    Outcome outcome = marks.outcomeOf(live);
    if (verdict.isFailure() || outcome == null || outcome == Outcome.REFUSED) {
      act(live, verdict);
    }
  }

  private void retry(LiveRule live) {
    if (marks.outcomeOf(live) == Outcome.REFUSED) {
      fireIfTrue(live);
    }
  }

  /** For each group with no active tag, restores the rule's tagging that was displaced last. */
  private void restoreDisplaced() {
    for (LiveRule live : marks.having(Outcome.DISPLACED, rules)) {
      Instant endsAt = marks.endOf(live);
      if (!Times.reached(endsAt, entity.time())
          && covers(live)
          && TaggingWriter.activeTagsOfGroup(entity, actions.tagOf(live)).isEmpty()
          && evaluate(live) == Verdict.TRUE
          && restored.add(live.qualifiedName())) {
        actions.restore(live, endsAt);
      }
    }
  }

  /** Evaluates the rule's trigger and condition on the entity as it is now. */
  private Verdict evaluate(LiveRule live) {
    Trigger<TagId> trigger = live.rule().on();
    JsonText state = entity.state();
    if (trigger == null && state == null && live.rule().when() != null) {
      return Verdict.FALSE;
    }
    if (trigger instanceof Trigger.OnTag<TagId> on
        && entity.has(on.tag()) != (on.effect() == Effect.GAINED)) {
      return Verdict.FALSE;
    }
    return segments.holds(live)
        ? live.condition().apply(requireNonNullElse(state, JsonText.EMPTY))
        : Verdict.FALSE;
  }

  private void fireIfTrue(LiveRule live) {
    act(live, evaluate(live));
  }

  /** Fires a rule whose condition is true, and reports one whose condition failed. */
  private void act(LiveRule live, Verdict verdict) {
    if (verdict.isFailure()) {
      report(live, verdict);
    } else if (verdict == Verdict.TRUE && mayFire(live)) {
      actions.perform(live);
    }
  }

  /** A refused action is not tried again in the same run. */
  private boolean mayFire(LiveRule live) {
    boolean repeats = live.isSegment() && marks.outcomeOf(live) == null;
    return firings.merge(live.qualifiedName(), 1, Integer::sum)
        <= (repeats ? FIRINGS_PER_SEGMENT : 1);
  }

  private void report(LiveRule live, Verdict failure) {
    if (failed.add(live.qualifiedName())) {
      actions.reportFailure(live, failure, failure.description());
    }
  }

  private void revert(LiveRule live) {
    live.rule().withdraws().ifPresent(tag -> actions.withdraw(live.qualifiedName(), tag));
  }

  private boolean hasTagging(LiveRule live) {
    return entity.taggingBy(live.tagger(), live.rule().action().tag()) != null;
  }

  private Optional<LiveRule> named(String qualifiedName) {
    return rules.stream()
        .filter(live -> live.qualifiedName().equals(qualifiedName) && covers(live))
        .findFirst();
  }

  private boolean covers(LiveRule live) {
    return live.rule().entityTypes().allows(entity.ref().type());
  }
}
