package dev.tagyard.domain.rule;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Internal;
import dev.tagyard.domain.catalog.TagId;
import dev.tagyard.domain.entity.EntityType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A cycle of {@linkplain Rule#isImplication implications}, whose tags would keep each other applied
 * on some entity type. Conditions and causes are ignored, since they could all be met.
 *
 * @param rules each applies the tag that the next is triggered by, and the last the first's
 */
@Internal
public record RuleCycle(List<LiveRule> rules) {
  /** Cycles among these rules, enough to name every rule that is in one. */
  public static List<RuleCycle> among(List<LiveRule> rules) {
    List<RuleCycle> cycles = new ArrayList<>();
    Set<LiveRule> named = new HashSet<>();
    for (LiveRule rule : rules) {
      if (!named.contains(rule)) {
        through(rule, rules)
            .ifPresent(
                cycle -> {
                  cycles.add(cycle);
                  named.addAll(cycle.rules());
                });
      }
    }
    return cycles;
  }

  /** Finds a cycle through {@code first}, which replaces any of these rules that has its name. */
  public static Optional<RuleCycle> through(LiveRule first, List<LiveRule> rules) {
    if (!first.rule().isImplication()) {
      return Optional.empty();
    }
    List<LiveRule> others =
        rules.stream()
            .filter(live -> live.rule().isImplication())
            .filter(live -> !live.qualifiedName().equals(first.qualifiedName()))
            .toList();
    // Most rules close no cycle whatever the types, and one search shows that.
    return shortest(first, others)
        .flatMap(
            unused ->
                byEntityType(first, others)
                    .flatMap(together -> shortest(first, together).stream())
                    .findFirst());
  }

  public List<TagId> tags() {
    return rules.stream().map(RuleCycle::premise).toList();
  }

  /** Such as {@code a -> b -> a (rules 'one', 'two')}. */
  public String describe(Function<TagId, ?> names) {
    return Stream.concat(tags().stream(), Stream.of(premise(rules.get(0))))
            .map(tag -> String.valueOf(names.apply(tag)))
            .collect(joining(" -> "))
        + rules.stream().map(LiveRule::qualifiedName).collect(joining("', '", " (rules '", "')"));
  }

  /** For each entity type that {@code first} runs on, the other rules that run on it too. */
  private static Stream<List<LiveRule>> byEntityType(LiveRule first, List<LiveRule> others) {
    List<LiveRule> everywhere =
        others.stream().filter(live -> live.rule().entityTypes().isAny()).toList();
    Map<EntityType, List<LiveRule>> restricted = new TreeMap<>();
    for (LiveRule live : others) {
      for (EntityType type : live.rule().entityTypes().listed()) {
        if (first.rule().entityTypes().allows(type)) {
          restricted.computeIfAbsent(type, unused -> new ArrayList<>()).add(live);
        }
      }
    }
    return Stream.concat(
        Stream.of(everywhere),
        restricted.values().stream()
            .map(some -> Stream.concat(everywhere.stream(), some.stream()).toList()));
  }

  /** Searches breadth first, from the tag that {@code first} applies back to its trigger. */
  private static Optional<RuleCycle> shortest(LiveRule first, List<LiveRule> others) {
    Map<TagId, List<LiveRule>> byPremise = others.stream().collect(groupingBy(RuleCycle::premise));
    Map<TagId, LiveRule> appliedBy = new HashMap<>();
    Deque<LiveRule> queue = new ArrayDeque<>(List.of(first));
    while (!queue.isEmpty() && !appliedBy.containsKey(premise(first))) {
      LiveRule live = queue.remove();
      TagId applied = live.rule().action().tag();
      if (appliedBy.putIfAbsent(applied, live) == null) {
        queue.addAll(byPremise.getOrDefault(applied, List.of()));
      }
    }
    Deque<LiveRule> path = new ArrayDeque<>();
    for (LiveRule live = appliedBy.get(premise(first));
        live != null;
        live = live.equals(first) ? null : appliedBy.get(premise(live))) {
      path.addFirst(live);
    }
    return path.isEmpty() ? Optional.empty() : Optional.of(new RuleCycle(List.copyOf(path)));
  }

  private static TagId premise(LiveRule implication) {
    return implication.rule().tags().get(0);
  }
}
