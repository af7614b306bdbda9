package dev.tagyard.faults.check;

import dev.tagyard.faults.history.Event;
import dev.tagyard.faults.history.Tagging;
import dev.tagyard.faults.history.Write;
import java.util.List;

/** What a write sets off, through a rule or a group, is done by the end of that write. */
record RuleCheck(String tenant, Replay replay, Findings findings) {
  void write(Write write) {
    List<Event> events = replay.eventsOf(write);
    if (events.isEmpty()) {
      return;
    }
    Write.Intent intent = write.intent();
    Version after = replay.at(intent.entity(), events.get(events.size() - 1).sequence());
    if (intent.kind() == Write.Kind.STATE
        && !after.tagsFrom(intent.tagger()).equals(intent.tags())) {
      findings.add(Promise.RULES_FOLLOW_THE_STATE, "%s: %s left %s", tenant, write, after);
    }
    if (after.taggers().keySet().stream().filter(Tagging::isGrouped).count() > 1) {
      findings.add(Promise.GROUPS_EXCLUDE, "%s: %s left %s", tenant, write, after);
    }
  }
}
