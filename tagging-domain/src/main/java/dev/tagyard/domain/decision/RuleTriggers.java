package dev.tagyard.domain.decision;

import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.event.Fact;
import dev.tagyard.domain.rule.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The changes that one round of rules reacts to. */
final class RuleTriggers {
  private final Map<TagId, List<Fact.TaggingChanged>> effects = new HashMap<>();
  private final Set<String> fields = new HashSet<>();
  private boolean changedState;
  private boolean changedTaggings;

  RuleTriggers(List<Fact> facts) {
    for (Fact fact : facts) {
      changedTaggings |= fact instanceof Fact.TaggingChanged;
      if (fact instanceof Fact.TaggingChanged change && change.effect() != null) {
        effects.computeIfAbsent(change.tag().id(), unused -> new ArrayList<>()).add(change);
      } else if (fact instanceof Fact.EntityChanged change) {
        changedState = true;
        fields.addAll(change.fields());
      }
    }
  }

  boolean changedState() {
    return changedState;
  }

  boolean changedTaggings() {
    return changedTaggings;
  }

  /** Whether the trigger's tag was gained or lost, either way. */
  boolean touches(Trigger<TagId> trigger) {
    return trigger instanceof Trigger.OnTag<TagId> on && effects.containsKey(on.tag());
  }

  boolean fires(Trigger<TagId> trigger) {
    if (trigger instanceof Trigger.OnTag<TagId> on) {
      return effects.getOrDefault(on.tag(), List.of()).stream()
          .anyMatch(change -> change.effect() == on.effect() && on.accepts(change.cause()));
    }
    return trigger instanceof Trigger.OnField<TagId> on && fields.contains(on.field());
  }
}
