package dev.tagyard.domain.decision;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.tagyard.domain.Words;
import dev.tagyard.domain.rule.LiveRule;
import dev.tagyard.domain.tagging.EntitySummary;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records which {@linkplain dev.tagyard.domain.rule.Rule#isStanding standing} rules have fired on
 * an entity and still hold, with the outcome of each action.
 *
 * <p>This is the codec of {@link EntitySummary#holdingRules}. An entry is a rule's {@linkplain
 * LiveRule#mark mark}: alone if its action was done, or followed by {@code refused}, or by {@code
 * displaced RANK [END]}. Its words are separated by spaces.
 */
final class RuleMarks {
  /** What became of a rule's action. */
  enum Outcome {
    /** The action was performed. If its tag has been removed since, it is not applied again. */
    DONE,
    REFUSED,
    DISPLACED
  }

  /**
   * One rule's entry.
   *
   * @param rank higher for a tagging that was displaced later
   * @param endsAt when the displaced tagging would have ended
   */
  private record Entry(Outcome outcome, int rank, @Nullable Instant endsAt) {}

  private final Map<String, Entry> entries = new HashMap<>();

  RuleMarks(Set<String> stored) {
    for (String text : stored) {
      String[] words = text.split(" ", -1);
      entries.put(
          words[0],
          new Entry(
              words.length > 1 ? Words.parse(Outcome.class, "outcome", words[1]) : Outcome.DONE,
              words.length > 2 ? Integer.parseInt(words[2]) : 0,
              words.length > 3 ? Instant.parse(words[3]) : null));
    }
  }

  Set<String> encode() {
    Set<String> stored = new HashSet<>();
    entries.forEach(
        (mark, entry) ->
            stored.add(
                switch (entry.outcome()) {
                  case DONE -> mark;
                  case REFUSED -> mark + " refused";
                  case DISPLACED ->
                      mark
                          + " displaced "
                          + entry.rank()
                          + (entry.endsAt() == null ? "" : " " + entry.endsAt());
                }));
    return stored;
  }

  /** Null if the rule has not fired, or has stopped holding since. */
  @Nullable Outcome outcomeOf(LiveRule rule) {
    Entry entry = entries.isEmpty() ? null : entries.get(rule.mark());
    return entry == null ? null : entry.outcome();
  }

  /** The rules whose action had this outcome, most recently displaced first. */
  List<LiveRule> having(Outcome outcome, List<LiveRule> rules) {
    if (entries.values().stream().noneMatch(entry -> entry.outcome() == outcome)) {
      return List.of();
    }
    return rules.stream()
        .filter(rule -> outcomeOf(rule) == outcome)
        .sorted(comparingInt(rule -> -entryOf(rule).rank()))
        .toList();
  }

  /** When the rule's displaced tagging would have ended; null for never. */
  @Nullable Instant endOf(LiveRule rule) {
    return entryOf(rule).endsAt();
  }

  void done(LiveRule rule) {
    put(rule, new Entry(Outcome.DONE, 0, null));
  }

  void refused(LiveRule rule) {
    put(rule, new Entry(Outcome.REFUSED, 0, null));
  }

  void displaced(LiveRule rule, @Nullable Instant endsAt) {
    int latest = entries.values().stream().mapToInt(Entry::rank).max().orElse(0);
    put(rule, new Entry(Outcome.DISPLACED, latest + 1, endsAt));
  }

  /** Returns whether the rule had a mark. */
  boolean clear(LiveRule rule) {
    return !entries.isEmpty() && entries.remove(rule.mark()) != null;
  }

  /** Clears the marks of the rules that have had this name, except that of {@code kept}. */
  void clearOthers(String qualifiedName, @Nullable LiveRule kept) {
    String prefix = LiveRule.markPrefix(qualifiedName);
    entries
        .keySet()
        .removeIf(mark -> mark.startsWith(prefix) && (kept == null || !mark.equals(kept.mark())));
  }

  private Entry entryOf(LiveRule rule) {
    return requireNonNull(entries.get(rule.mark()));
  }

  private void put(LiveRule rule, Entry entry) {
    if (rule.rule().isStanding()) {
      entries.put(rule.mark(), entry);
    }
  }
}
